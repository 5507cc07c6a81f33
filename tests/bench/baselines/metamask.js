import { initializeProvider } from '@metamask/providers'
import { Duplex } from 'readable-stream'

initializeProvider({
  connectionStream: new Duplex({ objectMode: true, read() {}, write: (_message, _encoding, done) => done() }),
  shouldSendMetadata: false,
})
