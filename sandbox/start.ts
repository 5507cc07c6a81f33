// npm start
import { messageOf } from '../lib/core/errors'
import { connectDapp, press, receiptOf, signAndExecute } from './mainJob'
import { flags, handOver, startSession } from './session'

for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0))

const session = await startSession(flags).catch((error: unknown) => {
  console.error(messageOf(error))
  process.exit(1)
})
const { sandbox, browser, dapp } = session

let status = 'success'
if (flags.headless && session.report) {
  console.log(session.report)
} else if (flags.headless) {
  await connectDapp(browser, dapp)
  await press(dapp, 'Send')
  await signAndExecute(await browser.approval())
  const receipt = await receiptOf(dapp)
  status = receipt.status
  console.log(`Transaction hash: ${receipt.hash}\nReceipt status: ${receipt.status}`)
} else {
  await handOver(session)
}
await browser.close()
sandbox.close()
process.exit(status === 'success' ? 0 : 1)
