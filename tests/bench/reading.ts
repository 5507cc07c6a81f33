import { setTimeout as sleep } from 'node:timers/promises'
import { getAddress, numberToHex } from 'viem'
import { batch, call, toTransaction } from '../../lib/safe/transactions'
import { startChain } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import type { Sandbox } from '../../sandbox/sandbox'
import { approve, fn, pay } from '../support/calls'
import { cloneToken } from '../support/cloneToken'
import { blankExtension, inTurns, type Line, shardsWith, timed, timeWindow, watchHeading } from './measure'

const [usdc, pool] = [
  '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
  '0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2',
]
const supply = (safe, amount) => fn(pool, 'supply(address,uint256,address,uint16)', usdc, amount, safe, 0)

/** A local chain takes the id 1, since descriptors are bound to their chain. */
export async function reading(sandbox: Sandbox): Promise<Line[]> {
  const chain = await startChain(1)
  await cloneToken(chain, usdc as any)
  const safe = await chain.createSafe()
  const blank = await blankExtension()
  const browser = await shardsWith(sandbox, { others: [blank] })
  const { context } = browser
  await context.addInitScript(watchHeading(/^Supply 5,000 USDC|^100 ETH/))
  await browser.command('saveChain', chainSettings(1, chain.url))
  const { id, state } = await browser.command('addSafe', { chainId: 1, safe })
  await browser.command('connectSite', { origin: sandbox.signerPage.url, safe: id })
  const [dapp, opener] = [await browser.open(sandbox.signerPage.url), await context.newPage()]
  const blankWorker: any = context.serviceWorkers().find((worker) => worker.url().endsWith('blank.js'))
  await opener.goto(blankWorker.url().replace('blank.js', 'popup.html'))

  const windowAfter = (page, code: string, isCold: boolean) => async () => {
    await sleep(400)
    if (isCold) await browser.killWorker()
    // As for the popup: the old worker's teardown is no part of a wake.
    await sleep(250)
    return timeWindow(page, code)
  }
  const blankWindow = `{ url: 'popup.html', type: 'popup', width: 460, height: 780 }`
  const { to, data } = supply(safe, 5_000_000_000n)
  const [ours, waking, warm] = await inTurns(
    21,
    windowAfter(
      dapp,
      `ethereum.request({ method: 'eth_sendTransaction', params: [{ to: '${to}', data: '${data}' }] }).catch(() => {})`,
      true,
    ),
    windowAfter(opener, `chrome.runtime.sendMessage(${blankWindow})`, true),
    windowAfter(opener, `chrome.windows.create(${blankWindow})`, false),
  )

  let round = 0n
  const mixed = (length: number) =>
    timed(() => {
      const calls = Array.from({ length }, (_, index) => {
        const [amount, party] = [
          ++round,
          getAddress(numberToHex(0x1234567n * 2n ** 130n + BigInt(index), { size: 20 })),
        ]
        return [
          supply(safe, amount),
          pay(chain.usdc, party, amount),
          approve(chain.usdc, pool, amount),
          fn(party, 'poke(uint256)', amount),
          call(party, '0x', amount),
        ][index % 5]
      })
      const payload = { kind: 'transaction', transaction: toTransaction(batch(calls, state.libraries), 0n) }
      return browser.command('reviewSignable', {
        signable: { chainId: 1, safe, safeVersion: '1.4.1', payload },
        depth: 'checks',
      })
    })
  const [many, few] = await inTurns(5, mixed(500), mixed(50))
  await Promise.all([browser.close(), chain.close()])
  return [
    {
      name: 'ms from request to a worded review of an Aave call, worker stopped',
      ours,
      baseline: waking,
      target: 2,
    },
    { name: 'the same, against a blank window that needs no worker', ours, baseline: warm, target: 2 },
    { name: 'ms to review 500 mixed calls', ours: many, baseline: few, target: 12 },
  ]
}
