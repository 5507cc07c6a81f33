// npm start
import { configure, launch } from './browser'
import { owners } from './chain'
import { connectDapp, press, receiptOf, signAndExecute } from './mainJob'
import { startSandbox } from './sandbox'

const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
const headless = process.argv.includes('--headless') || !hasDisplay

for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0))

const sandbox = await startSandbox()
const browser = await launch({ headless })
await configure(browser, sandbox, { backend: 'auto', serviceUrl: `${sandbox.service.url}/api` })
await browser.command('addSafe', {
  chainId: sandbox.chain.id,
  safe: sandbox.safes['1.4.1'],
  name: 'Treasury',
})
await browser.command('connectWallet', { wallet: 'rpc', url: sandbox.signer.url })
const appUrl = process.argv.find((_, index) => process.argv[index - 1] === '--app')
const dapp = await browser.open(sandbox.dapp.url)
if (appUrl) {
  const id = await browser
    .command('addApp', { url: appUrl })
    .catch(() => browser.command('addApp', { url: appUrl, withoutManifest: true }))
  await browser.open(
    `app-host.html#/safes/${sandbox.chain.id}/${sandbox.safes['1.4.1']}/apps/${encodeURIComponent(id)}`,
  )
}
await browser.control.close()

let status = 'success'
if (headless) {
  await connectDapp(browser, dapp)
  await press(dapp, 'Send')
  await signAndExecute(await browser.approval())
  const receipt = await receiptOf(dapp)
  status = receipt.status
  console.log(`Transaction hash: ${receipt.hash}\nReceipt status: ${receipt.status}`)
} else {
  console.log(
    `${JSON.stringify(sandbox.summary)}\n\nThe Safe's ${owners.length} owners are connected. Press "Connect Shards" in the dapp. Close the browser to stop.`,
  )
  await browser.context.waitForEvent('close', { timeout: 0 })
}
await browser.close()
sandbox.close()
process.exit(status === 'success' ? 0 : 1)
