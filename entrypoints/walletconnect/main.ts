import { serveWalletConnect } from '../../lib/signers/serveWalletConnect'

serveWalletConnect()
