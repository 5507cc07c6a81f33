import { setTimeout as sleep } from 'node:timers/promises'
import type { Page } from '@playwright/test'
import { getAddress, numberToHex } from 'viem'
import { toJson } from '../../lib/core/json'
import { call, toTransaction } from '../../lib/safe/transactions'
import { newProposal } from '../../lib/wallet/proposals/propose'
import type { Browser } from '../../sandbox/browser'
import { accounts } from '../../sandbox/chain'
import type { Sandbox } from '../../sandbox/sandbox'
import { startNodeProxy } from '../support/nodeProxy'
import { blankExtension, inTurns, type Line, shardsWith, timeWindow, watchHeading } from './measure'

const addressOf = (index: number) => getAddress(numberToHex(0x10000 + index, { size: 20 }))

const watchAmount = watchHeading(/ETH|\$/)
const drawn = (page: Page) => page.evaluate('drawn') as Promise<number[]>

const timePopup =
  (browser: Browser, url = `${browser.base}/popup.html`, isCold = false) =>
  async () => {
    const page = await browser.context.newPage()
    if (isCold) await browser.killWorker()
    await sleep(250)
    await page.goto(url, { waitUntil: 'commit' })
    const [time] = await drawn(page)
    await page.close()
    return time
  }

export async function opening(sandbox: Sandbox): Promise<Line[]> {
  const blank = await blankExtension()
  const browser = await shardsWith(sandbox, { others: [blank], chain: { backend: 'gateway' } })
  const { context } = browser
  await context.addInitScript(watchAmount)
  const blankPopup = (context.serviceWorkers().find((worker) => worker.url().endsWith('blank.js')) as any)
    .url()
    .replace('blank.js', 'popup.html')
  const popup = (url: string, isCold = false) => timePopup(browser, url, isCold)
  const ours = `${browser.base}/popup.html`
  const warm = await inTurns(21, popup(ours), popup(blankPopup))
  const cold = await inTurns(21, popup(ours, true), popup(`${blankPopup}?wake`, true))

  await browser.command('connectSite', { origin: sandbox.signerPage.url, safe: browser.safeId })
  const [dapp, opener] = [await browser.open(sandbox.signerPage.url), await context.newPage()]
  await opener.goto(blankPopup)
  const windowAfter = (page: Page, code: string) => async () => {
    await sleep(400)
    return timeWindow(page, code)
  }
  const review = await inTurns(
    21,
    windowAfter(
      dapp,
      `ethereum.request({ method: 'eth_sendTransaction', params: [{ to: '${accounts[4]}', value: 1 }] }).catch(() => {})`,
    ),
    windowAfter(
      opener,
      `chrome.windows.create({ url: 'popup.html', type: 'popup', width: 460, height: 780 })`,
    ),
  )

  await browser.close()
  return [
    { name: 'ms from popup to balance', ours: warm[0], baseline: warm[1], target: 1.5 },
    { name: 'ms from popup to balance, worker stopped', ours: cold[0], baseline: cold[1], target: 1.5 },
    { name: 'ms from request to review', ours: review[0], baseline: review[1], target: 1.5 },
    ...(await manySafes(sandbox)),
  ]
}

async function manySafes(sandbox: Sandbox): Promise<Line[]> {
  const [small, browser] = [await shardsWith(sandbox), await shardsWith(sandbox)]
  for (const { context } of [small, browser]) await context.addInitScript(watchAmount)
  const [safe] = await browser.rows('safes')
  const safes = Array.from({ length: 99 }, (_, index) => ({
    ...safe,
    safe: addressOf(index),
    id: `${safe.chainId}:${addressOf(index)}`,
  }))
  const proposals = [safe, ...safes].flatMap((each) =>
    Array.from({ length: 10 }, (_, nonce) =>
      newProposal({
        ...each,
        safeVersion: '1.4.1',
        payload: {
          kind: 'transaction',
          transaction: toTransaction(call(accounts[4], '0x', 1n), BigInt(nonce)),
        },
      }),
    ),
  )
  await browser.control.evaluate(
    `chrome.storage.local.set(${toJson(Object.fromEntries([...safes.map((row) => [`safes/${row.id}`, row]), ...proposals.map((row) => [`proposals/${row.id}`, row])]))})`,
  )
  await browser.killWorker()
  if ((await browser.rows('proposals')).length !== 1000) throw new Error('The large profile did not load.')
  const [many, one] = await inTurns(25, timePopup(browser), timePopup(small))
  await Promise.all([browser.close(), small.close()])
  return [
    { name: 'ms for the popup with 100 Safes and 1,000 proposals', ours: many, baseline: one, target: 1.5 },
  ]
}

export async function lists(sandbox: Sandbox): Promise<Line[]> {
  const { gateway } = sandbox
  const node = await startNodeProxy(sandbox.chain.url)
  const browser = await shardsWith(sandbox, { chain: { backend: 'gateway', rpcUrls: [node.url] } })

  // With the node half a second away, requests that did not wait for each other arrive together.
  const arrivals: number[] = []
  Object.assign(node, { delay: 500, intercept: () => void arrivals.push(Date.now()) })
  const first = await browser.open(browser.route('assets'))
  await first.getByText('USD Coin').waitFor()
  await sleep(2500)
  await first.close()
  const roundTrips = arrivals.filter((time, index) => index === 0 || time - arrivals[index - 1] > 450).length
  node.delay = 0

  let version = 0
  async function scroll(screen: string, size: number) {
    const copies = (make) => Array.from({ length: size }, (_, index) => make(index))
    gateway.lie = (reply) =>
      reply.items
        ? {
            items: copies((index) => ({
              ...reply.items[1],
              tokenInfo: { ...reply.items[1].tokenInfo, address: addressOf(index) },
            })),
          }
        : reply.results?.[1]?.transaction
          ? {
              results: copies((index) => ({
                transaction: {
                  ...reply.results[1].transaction,
                  id: String(index),
                  txHash: numberToHex(index, { size: 32 }),
                },
              })),
            }
          : reply
    await browser.command('saveSettings', { gatewayUrl: gateway.url + '/'.repeat(++version) })
    const page = await browser.open(browser.route(screen))
    // History also holds what the node has just seen.
    await page.waitForFunction(
      (least) => Number(document.querySelector('li[aria-setsize]')?.ariaSetSize) > least,
      size,
    )
    await sleep(500)
    const result = (await page.evaluate(`(async () => {
      let [longest, nodes] = [0, 0]
      new PerformanceObserver((list) => { longest = Math.max(longest, ...list.getEntries().map(({ duration }) => duration)) }).observe({ type: 'longtask' })
      const list = document.querySelector('.scroller')
      for (let step = 1; step <= 100; step++) { list.scrollTop = (list.scrollHeight * step) / 100; await new Promise(requestAnimationFrame); nodes = Math.max(nodes, document.querySelectorAll('*').length) }
      await new Promise((done) => setTimeout(done, 200))
      return { longest, nodes }
    })()`)) as { longest: number; nodes: number }
    await page.close()
    return result
  }
  const [fewRows, rows, fewTokens, tokens] = [
    await scroll('history', 100),
    await scroll('history', 10_000),
    await scroll('assets', 100),
    await scroll('assets', 1000),
  ]
  gateway.lie = undefined
  await browser.close()
  return [
    { name: 'node round trips to open a Safe', ours: roundTrips, baseline: 1, target: 1 },
    { name: 'DOM nodes with 10,000 history rows', ours: rows.nodes, baseline: fewRows.nodes, target: 2 },
    { name: 'DOM nodes with 1,000 tokens', ours: tokens.nodes, baseline: fewTokens.nodes, target: 2 },
    {
      name: 'ms of the longest task over 50 ms while scrolling them',
      ours: Math.max(rows.longest, tokens.longest),
      baseline: 50,
      target: 1,
    },
  ]
}
