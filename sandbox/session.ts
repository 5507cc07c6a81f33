import { parseArgs } from 'node:util'
import type { Page } from '@playwright/test'
import { hasDisplay } from '../workbench/browser/findChromium'
import { startApp } from '../workbench/browser/startApp'
import { type Browser, configure, type LaunchOptions, launch } from './browser'
import { owners } from './chain'
import { type Sandbox, startSandbox } from './sandbox'

/** `report` says how the app fared, if one was named. */
export type Session = { sandbox: Sandbox; browser: Browser; dapp: Page; report?: string }

/** An `--app` with no value gives '', which is refused later, so that it never passes for no app. */
function appIn(args: string[]): string | undefined {
  const { app } = parseArgs({ args, options: { app: { type: 'string' } }, strict: false }).values
  return typeof app === 'boolean' ? '' : app
}

/** The flags that `npm start` and `npm run dev` share. */
export const flags = {
  headless: process.argv.includes('--headless') || !hasDisplay,
  appUrl: appIn(process.argv),
}

/** The sandbox, and a browser with a Safe added, its owners connected and the example dapp open. */
export async function startSession({
  appUrl,
  ...options
}: LaunchOptions & { appUrl?: string }): Promise<Session> {
  const sandbox = await startSandbox()
  const browser = await launch(options)
  const [chainId, safe] = [sandbox.chain.id, sandbox.safes['1.4.1']]
  await configure(browser, sandbox, { backend: 'auto', serviceUrl: `${sandbox.service.url}/api` })
  await browser.command('addSafe', { chainId, safe, name: 'Treasury' })
  await browser.command('connectWallet', { wallet: 'rpc', url: sandbox.signer.url })
  const dapp = await browser.open(sandbox.dapp.url)
  const report =
    appUrl === undefined ? undefined : await startApp(browser, { chainId, safe }, appUrl, options.headless)
  await browser.control.close()
  return { sandbox, browser, dapp, report }
}

/** Says how to begin, and waits until the user closes the browser. */
export async function handOver({ sandbox, browser, report }: Session): Promise<void> {
  if (report) console.error(report)
  console.log(
    `${JSON.stringify(sandbox.summary)}\n\nThe Safe's ${owners.length} owners are connected. Press "Connect Shards" in the dapp. Close the browser to stop.`,
  )
  await browser.context.waitForEvent('close', { timeout: 0 })
}
