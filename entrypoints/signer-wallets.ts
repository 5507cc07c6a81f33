import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script'
import { serveWallets } from '../lib/page/signerWallets'

export default defineUnlistedScript(serveWallets)
