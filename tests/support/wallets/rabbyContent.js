// The other end of the stream that Rabby's page provider opens. It passes everything on to the background.
import { WindowPostMessageStream } from '@metamask/post-message-stream'

const page = new WindowPostMessageStream({ name: 'rabby-content-script', target: 'rabby-page-provider' })
const background = chrome.runtime.connect()
page.on('data', ({ data }) => data.type === 'request' && background.postMessage(data.data))
background.onMessage.addListener((data) => page.write({ data }))
