import { mkdtempSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Page } from '@playwright/test'
import { type Browser, configure, launch } from '../../sandbox/browser'
import { bundle } from '../../sandbox/bundle'
import type { Sandbox } from '../../sandbox/sandbox'

import { median } from './summary'

export type { Line } from './summary'

/** Each task's median. They take turns, so that the machine's mood falls on all alike, and the first round only warms up. */
export async function inTurns(rounds: number, ...tasks: (() => Promise<number>)[]) {
  const samples = tasks.map((): number[] => [])
  for (let round = 0; round <= rounds; round++)
    for (const [index, task] of tasks.entries()) samples[index].push(await task())
  return samples.map((values) => median(values.slice(1)))
}

export const timed = (work: () => Promise<unknown>) => async () => {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/**
 * The time from running `code` in `page` until the window that it opens has resolved its global promise `drawn` with a date.
 * The window is left alone meanwhile: a locator would inject a large script of its own into the page that is being timed.
 */
export async function timeWindow(page: Page, code: string): Promise<number> {
  const [window, start] = await Promise.all([
    page.context().waitForEvent('page'),
    page.evaluate(`(() => { const start = Date.now(); ${code}; return start })()`) as Promise<number>,
  ])
  await sleep(600)
  const [, end] = (await window.evaluate('drawn')) as number[]
  await window.close()
  return end - start
}

/** A script that notes when the page's heading first matches, by the page's clock and by the date. */
export const watchHeading = (words: RegExp) =>
  `window.drawn = new Promise((done) => new MutationObserver(() => ${words}.test(document.querySelector('h1')?.textContent) && done([performance.now(), Date.now()])).observe(document, { childList: true, subtree: true, characterData: true }))`

export function extensionOf(manifest: object, files: Record<string, string>) {
  const folder = mkdtempSync(join(tmpdir(), 'shards-baseline-'))
  for (const [name, text] of Object.entries({
    ...files,
    'manifest.json': JSON.stringify({ manifest_version: 3, name: 'Baseline', version: '1', ...manifest }),
  }))
    writeFileSync(join(folder, name), text)
  return folder
}

/** A React page and a worker that do nothing. */
export const blankExtension = async () =>
  extensionOf(
    { background: { service_worker: 'blank.js' } },
    {
      'blank.js': `chrome.runtime.onMessage.addListener((message, _, reply) => { if (message.url) chrome.windows.create(message); reply(1) })`,
      'popup.html': '<div id="root"></div><script type="module" src="popup.js"></script>',
      'popup.js': await bundle('tests/bench/baselines/popup.tsx'),
    },
  )

export async function shardsWith(
  sandbox: Sandbox,
  { chain = {}, others = [] as string[] } = {},
): Promise<Browser & { safeId: string; route(page: string): string }> {
  const browser = await launch({ others, isWhole: true })
  const safe = sandbox.safes['1.4.1']
  await configure(browser, sandbox, chain)
  const { id } = await browser.command('addSafe', { chainId: sandbox.chain.id, safe, name: 'Treasury' })
  await browser.command('connectWallet', { wallet: 'rpc', url: sandbox.signer.url })
  for (const page of browser.context.pages()) if (page.url().endsWith('/app-host.html')) await page.close()
  return {
    ...browser,
    safeId: id,
    route: (page) => `app-host.html#/safes/${sandbox.chain.id}/${safe}/${page}`,
  }
}
