import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Page } from 'puppeteer-core'
import { configure } from '../../sandbox/browser'
import { bundle } from '../../sandbox/bundle'
import { accounts } from '../../sandbox/chain'
import { serve } from '../../sandbox/http'
import type { Sandbox } from '../../sandbox/sandbox'
import { base, builtForFirefox, launchFirefox, workerIn } from '../support/firefox'
import { startNodeProxy } from '../support/nodeProxy'
import { injectionInto } from './injection'
import { inTurns, type Line, watchHeading } from './measure'
import { timeReads } from './pages'

const suffix = ', in Firefox'

/** Otherwise a page's clock ticks in whole milliseconds. */
const fineClock = { 'privacy.reduceTimerPrecision': false }

async function visit(extensions: string[], url: string) {
  const { browser } = await launchFirefox(extensions, fineClock)
  await (await browser.newPage()).goto(url)
  return browser
}

export const firefoxInjection = () =>
  injectionInto({ extension: builtForFirefox, visit, rounds: 200, suffix })

/**
 * No test script can enter an extension's page in Firefox before it loads. So in a copy of the build, which also gets the
 * blank page, each timed page tells `url` when it has drawn, and then closes.
 */
async function reportingCopy(url: string) {
  const folder = mkdtempSync(join(tmpdir(), 'shards-baseline-'))
  cpSync(builtForFirefox, folder, { recursive: true })
  const write = (file: string, text: string) => writeFileSync(join(folder, file), text)
  write('blank.html', '<head></head><div id="root"></div><script type="module" src="blank.js"></script>')
  write('blank.js', await bundle('tests/bench/baselines/popup.tsx'))
  write(
    'report.js',
    `${watchHeading(/ETH|\$/)}
    drawn.then((times) => setTimeout(async () => {
      await fetch('${url}/?' + times)
      browser.tabs.remove((await browser.tabs.getCurrent()).id)
    }, 200))`,
  )
  for (const page of ['popup.html', 'approval.html', 'blank.html'])
    write(
      page,
      readFileSync(join(folder, page), 'utf8').replace('<head>', '<head><script src="/report.js"></script>'),
    )
  return folder
}

export async function firefoxPages(sandbox: Sandbox): Promise<Line[]> {
  let hear = (_times: number[]) => {}
  const reports = await serve(({ url }) => {
    hear(url.search.slice(1).split(',').map(Number))
    return { status: 204 }
  })
  const [copy, node] = [await reportingCopy(reports.url), await startNodeProxy(sandbox.chain.url)]
  const { browser, open } = await launchFirefox([copy], fineClock)
  const control = await open(`${base}/options.html`)
  const worker = workerIn(control)
  await configure(worker, sandbox, { backend: 'gateway', rpcUrls: [node.url] })
  const { id } = (await worker.command('addSafe', {
    chainId: sandbox.chain.id,
    safe: sandbox.safes['1.4.1'],
  })) as any
  await worker.command('connectWallet', { wallet: 'rpc', url: sandbox.signer.url })
  await worker.command('connectSite', { origin: sandbox.signerPage.url, safe: id })

  async function drawnAfter(page: Page, code: string) {
    await sleep(400)
    const [[sinceLoad, date], start] = await Promise.all([
      new Promise<number[]>((resolve) => {
        hear = resolve
      }),
      page.evaluate(`(() => { const start = Date.now(); ${code}; return start })()`) as Promise<number>,
    ])
    return { sinceLoad, sinceAsked: date - start }
  }
  const tab = (page: string) => async () =>
    (await drawnAfter(control, `browser.tabs.create({ url: '/${page}' })`)).sinceLoad
  const popup = await inTurns(15, tab('popup.html'), tab('blank.html'))

  const dapp = await open(sandbox.signerPage.url)
  const window = (page: Page, code: string) => async () => (await drawnAfter(page, code)).sinceAsked
  const review = await inTurns(
    15,
    window(
      dapp,
      `ethereum.request({ method: 'eth_sendTransaction', params: [{ to: '${accounts[4]}', value: 1 }] }).catch(() => {})`,
    ),
    window(control, `browser.windows.create({ url: '/blank.html', type: 'popup', width: 460, height: 780 })`),
  )
  const read = await timeReads(dapp, node)

  await browser.close()
  for (const server of [reports, node]) server.close()
  rmSync(copy, { recursive: true })
  return [
    { name: 'ms from popup to balance', ours: popup[0], baseline: popup[1], target: 1.5 },
    { name: 'ms from request to review', ours: review[0], baseline: review[1], target: 1.5 },
    read,
  ].map((line) => ({ ...line, name: line.name + suffix }))
}
