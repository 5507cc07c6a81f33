import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script'
import { claimGlobal } from '../lib/page/claim'

export default defineUnlistedScript(() => claimGlobal({ asMetaMask: true }))
