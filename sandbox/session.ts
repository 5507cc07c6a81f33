import type { Page } from '@playwright/test'
import * as z from 'zod/mini'
import { type Browser, configure, type LaunchOptions, launch } from './browser'
import { owners } from './chain'
import { type Sandbox, startSandbox } from './sandbox'

export type Session = { sandbox: Sandbox; browser: Browser; dapp: Page }

const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)

/** The flags that `npm start` and `npm run dev` share. */
export const flags = {
  headless: process.argv.includes('--headless') || !hasDisplay,
  appUrl: process.argv.find((_, index) => process.argv[index - 1] === '--app'),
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
  if (appUrl) {
    const id = await browser
      .command('addApp', { url: appUrl })
      .catch(() => browser.command('addApp', { url: appUrl, withoutManifest: true }))
    await browser.open(
      `app-host.html#/safes/${chainId}/${safe}/apps/${encodeURIComponent(z.string().parse(id))}`,
    )
  }
  await browser.control.close()
  return { sandbox, browser, dapp }
}

/** Says how to begin, and waits until the user closes the browser. */
export async function handOver({ sandbox, browser }: Session): Promise<void> {
  console.log(
    `${JSON.stringify(sandbox.summary)}\n\nThe Safe's ${owners.length} owners are connected. Press "Connect Shards" in the dapp. Close the browser to stop.`,
  )
  await browser.context.waitForEvent('close', { timeout: 0 })
}
