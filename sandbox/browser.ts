import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { chromium, type Page } from '@playwright/test'
import type { Runtime } from 'webextension-polyfill'
import { builtInChains } from '../lib/core/chains'
import { decode, encode } from '../lib/protocol/wire'
import { type ChainChanges, chainSettings } from './chainSettings'
import { findChromium } from './findBrowser'
import { fromRoot } from './paths'
import type { Sandbox } from './sandbox'

/** Exists in the functions that are evaluated in an extension page. */
declare const chrome: { runtime: Runtime.Static }

type Reply = { result?: unknown; error?: { message: string } }
type SnapshotMessage = { snapshot: Record<string, Record<string, unknown>> }

export type Browser = Awaited<ReturnType<typeof launch>>
export type LaunchOptions = {
  headless?: boolean
  profile?: string
  extension?: string
  others?: string[]
  args?: string[]
}

export const builtExtension = process.env.SHARDS_EXTENSION ?? fromRoot('.output/chrome-mv3')

/** A name for loopback that the browser does not count as secure. */
export const insecureHost = 'plain.test'

export const loopbackOnly = [
  `--host-resolver-rules=MAP ${insecureHost} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
]

/** Runs in an extension page, and speaks to the worker exactly as a screen does. */
export const askWorker = (message: string | undefined): Promise<string> =>
  new Promise<string>((resolve, reject) => {
    const port = chrome.runtime.connect({ name: 'screen' })
    port.onDisconnect.addListener(() => reject(new Error('The worker went away.')))
    port.onMessage.addListener((text: unknown) => {
      if (typeof text !== 'string') return
      if (!text.startsWith(message ? '{"type":"reply"' : '{"type":"snapshot"')) return
      port.disconnect()
      resolve(text)
    })
    if (message) port.postMessage(message)
  })

export function workerClient(evaluate: (message: string | undefined) => Promise<string>) {
  return {
    async command(command: string, input?: unknown): Promise<unknown> {
      const { result, error } = decode<Reply>(await evaluate(encode({ id: 1, command, input })))
      if (error) throw Object.assign(new Error(error.message), error)
      return result
    },
    async rows(table: string): Promise<unknown[]> {
      const rows = decode<SnapshotMessage>(await evaluate(undefined)).snapshot[table]
      if (!rows) throw new Error(`The worker has no table named ${table}.`)
      return Object.values(rows)
    },
  }
}

/** Points every default host at loopback, or turns it off. */
export async function configure(
  { command }: Pick<Browser, 'command'>,
  sandbox: Sandbox,
  chain: ChainChanges = {},
): Promise<void> {
  await Promise.all(builtInChains.map((builtIn) => command('saveChain', { ...builtIn, enabled: false })))
  await command('saveSettings', {
    signerPage: `${sandbox.signerPage.url}/`,
    relayUrl: sandbox.relay.url,
    gatewayUrl: sandbox.gateway.url,
  })
  await command('saveChain', chainSettings(sandbox.chain.id, sandbox.chain.url, chain))
}

/** Chromium with the built extension, unable to resolve any host but loopback. */
export async function launch({
  headless = true,
  profile = mkdtempSync(join(tmpdir(), 'shards-')),
  extension = builtExtension,
  others = [],
  args = [],
}: LaunchOptions = {}) {
  const paths = [extension, ...others].map((path) => resolve(path)).join(',')
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    headless,
    viewport: headless ? { width: 1200, height: 800 } : null,
    colorScheme: headless ? 'light' : null,
    ignoreDefaultArgs: ['--disable-back-forward-cache'],
    args: [`--disable-extensions-except=${paths}`, `--load-extension=${paths}`, ...loopbackOnly, ...args],
  })
  const isOurs = (worker: { url(): string }) => worker.url().endsWith('/background.js')
  const worker =
    context.serviceWorkers().find(isOurs) ?? (await context.waitForEvent('serviceworker', isOurs))
  const base = worker.url().replace('/background.js', '')
  // A page with no script of its own, so that it adds no request to what a test counts.
  const control = context.pages()[0] ?? (await context.newPage())
  await control.goto(`${base}/manifest.json`)
  const client = workerClient((message) => control.evaluate(askWorker, message))

  async function open(url: string): Promise<Page> {
    const page = await context.newPage()
    await page.goto(url.startsWith('http') ? url : `${base}/${url}`)
    return page
  }

  /** The approval window, once it shows a request. */
  async function approval(): Promise<Page> {
    for (
      const start = Date.now();
      Date.now() - start < 20_000;
      await new Promise((resolve) => setTimeout(resolve, 25))
    )
      for (const page of context.pages().filter((each) => each.url().endsWith('/approval.html')))
        if (
          await page
            .getByRole('heading', { level: 1 })
            .isVisible()
            .catch(() => false)
        )
          return page
    throw new Error('The approval window did not open.')
  }

  async function killWorker(): Promise<void> {
    const session = await context.newCDPSession(control)
    await session.send('ServiceWorker.enable')
    await session.send('ServiceWorker.stopAllWorkers')
    await session.detach()
  }

  async function close({ keepProfile = false } = {}): Promise<void> {
    await context.close()
    if (!keepProfile) rmSync(profile, { recursive: true, force: true, maxRetries: 10 })
  }

  return { context, control, base, worker, profile, ...client, open, approval, killWorker, close }
}
