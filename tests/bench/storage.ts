import { setTimeout as sleep } from 'node:timers/promises'
import { getAddress, numberToHex } from 'viem'
import { toJson } from '../../lib/core/json'
import { batch, call, toTransaction } from '../../lib/safe/transactions'
import { newProposal } from '../../lib/wallet/proposals/propose'
import type { Browser } from '../../sandbox/browser'
import type { Sandbox } from '../../sandbox/sandbox'
import { inTurns, type Line, shardsWith } from './measure'

const addressOf = (index: number) => getAddress(numberToHex(0x10000 + index, { size: 20 }))

const [plans, partsOfPlan, paymentsInPart, contacts] = [40, 25, 130, 50_000]

/** Writes finished payouts and a full address book as format 1 held them, and lets the worker take them up. */
export async function fillWithFinishedWork(browser: Browser, token: `0x${string}`) {
  const [safe] = await browser.rows('safes')
  const write = (items: object) =>
    browser.control.evaluate(`chrome.storage.local.set(JSON.parse(${JSON.stringify(toJson(items))}))`)
  const calls = Array.from({ length: paymentsInPart }, (_, index) =>
    call(
      token,
      `0xa9059cbb${numberToHex(0x10000 + index, { size: 32 }).slice(2)}${numberToHex(1000, { size: 32 }).slice(2)}`,
    ),
  )
  const whole = batch(calls, safe.state.libraries)
  for (let plan = 0; plan < plans; plan++) {
    const parts = Array.from({ length: partsOfPlan }, (_, part) => {
      const transaction = toTransaction(whole, BigInt(plan * partsOfPlan + part))
      const {
        authorisedBy: _by,
        sharing: _sharing,
        context: _context,
        ...proposal
      } = newProposal({
        ...safe,
        safeVersion: '1.4.1',
        payload: { kind: 'transaction', transaction },
      })
      return {
        ...proposal,
        listed: false,
        held: false,
        status: { step: 'executed', hash: proposal.hash, block: 1n, at: 0 },
      }
    })
    const steps = parts.map(({ id }) => ({ safe: safe.id, calls, proposal: id }))
    await write({
      ...Object.fromEntries(parts.map((part) => [`proposals/${part.id}`, part])),
      [`plans/${plan}`]: { id: String(plan), title: 'Payout', createdAt: plan, steps },
    })
  }
  const names = Object.fromEntries(
    Array.from({ length: contacts }, (_, index) => [addressOf(index), `Contact ${index}`]),
  )
  await write({ [`contacts/${safe.chainId}`]: { id: safe.chainId, names }, formatVersion: 1 })
  await browser.killWorker()
  await browser.rows('safes')
  const isArchived = `chrome.storage.local.getKeys().then((keys) => !keys.some((key) => /^(proposals|plans|contacts)/.test(key)))`
  for (let tries = 0; !(await browser.control.evaluate(isArchived)); tries++, await sleep(500))
    if (tries > 240) throw new Error('The large profile was not archived.')
}

// Counts every message on every port of the page.
const countBytes = `window.received = 0
if (globalThis.chrome?.runtime?.connect) {
  const connect = chrome.runtime.connect.bind(chrome.runtime)
  chrome.runtime.connect = (...args) => {
    const port = connect(...args)
    port.onMessage.addListener((text) => { window.received += text.length })
    return port
  }
}`

async function bytesToPopup(browser: Browser) {
  const page = await browser.context.newPage()
  await page.addInitScript(countBytes)
  await page.goto(`${browser.base}/popup.html`)
  await page.getByRole('heading', { name: /ETH/ }).waitFor()
  await sleep(2000)
  const bytes = (await page.evaluate('received')) as number
  await page.close()
  if (bytes === 0) throw new Error('No message was counted.')
  return bytes
}

const coldAnswer = (browser: Browser) => async () => {
  await browser.killWorker()
  await sleep(300)
  return browser.control.evaluate(`new Promise((done) => {
    const [start, port] = [performance.now(), chrome.runtime.connect({ name: 'screen' })]
    port.onMessage.addListener(() => { done(performance.now() - start); port.disconnect() })
  })`) as Promise<number>
}

export async function finishedWork(sandbox: Sandbox): Promise<Line[]> {
  const [small, large] = [await shardsWith(sandbox), await shardsWith(sandbox)]
  await fillWithFinishedWork(large, sandbox.chain.usdc)
  const bytes = [await bytesToPopup(large), await bytesToPopup(small)]
  const cold = await inTurns(15, coldAnswer(large), coldAnswer(small))
  await Promise.all([small.close(), large.close()])
  return [
    {
      name: 'bytes to the popup, with 1,000 finished payout parts and 50,000 contacts',
      ours: bytes[0],
      baseline: bytes[1],
      target: 2,
    },
    {
      name: 'ms from a stopped worker to its first answer, with the same',
      ours: cold[0],
      baseline: cold[1],
      target: 1.5,
    },
  ]
}
