import { setTimeout as sleep } from 'node:timers/promises'
import { type Address, toFunctionSelector } from 'viem'
import { toJson } from '../../lib/core/json'
import { domainOf } from '../../lib/domain/safes'
import { call, toTransaction } from '../../lib/safe/transactions'
import { newProposal } from '../../lib/wallet/proposals/propose'
import { accounts } from '../../sandbox/chain'
import type { Sandbox } from '../../sandbox/sandbox'
import { startNodeProxy } from '../support/nodeProxy'
import { inTurns, type Line, shardsWith } from './measure'

/** A profile with these Safes and the sandbox's own, each with ten proposals, and the task that measures Home in it. */
async function profileWith(sandbox: Sandbox, others: Address[]) {
  const { chain } = sandbox
  const node = await startNodeProxy(chain.url)
  const browser = await shardsWith(sandbox, { chain: { backend: 'gateway', rpcUrls: [node.url] } })
  for (const safe of others) await browser.command('addSafe', { chainId: chain.id, safe })
  const proposals = (await browser.rows('safes')).flatMap((safe) =>
    Array.from({ length: 10 }, (_, index) => {
      const transaction = toTransaction(call(accounts[4], '0x', 1n), safe.state.nonce + BigInt(index))
      return newProposal({ ...domainOf(safe), payload: { kind: 'transaction', transaction } })
    }),
  )
  const rows = Object.fromEntries(proposals.map((row) => [`proposals/${row.id}`, row]))
  await browser.control.evaluate(`chrome.storage.local.set(${toJson(rows)})`)
  const session = await browser.context.browser().newBrowserCDPSession()
  async function cpu() {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo')
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0)
  }

  const getOwners = toFunctionSelector('getOwners()').slice(2)
  const statesRead = () => node.calls.filter(({ params }) => params[0]?.data?.includes(getOwners)).length

  async function load() {
    await browser.killWorker()
    // A new block, so that every Safe's row is written and sent to the page.
    await chain.client.mine({ blocks: 1 })
    const block = await chain.client.getBlockNumber()
    await sleep(500)
    node.calls.length = 0
    const start = await cpu()
    const page = await browser.open('app-host.html')
    await page.getByText('Your Safes').waitFor()
    while (statesRead() <= others.length) await sleep(100)
    for (let seen = -1; seen < node.calls.length; await sleep(1500)) seen = node.calls.length
    const used = (await cpu()) - start
    await page.close()
    if ((await browser.rows('safes')).some(({ state }) => state.block < block))
      throw new Error('Home did not read every Safe.')
    return used
  }
  return { load, close: browser.close }
}

export async function home(sandbox: Sandbox): Promise<Line[]> {
  const safes = await Promise.all(Array.from({ length: 99 }, () => sandbox.chain.createSafe()))
  const profiles = [await profileWith(sandbox, safes), await profileWith(sandbox, safes.slice(0, 9))]
  const [many, few] = await inTurns(3, ...profiles.map(({ load }) => load))
  await Promise.all(profiles.map(({ close }) => close()))
  return [{ name: "CPU for Home's first load, 100 Safes", ours: many, baseline: few, target: 10 }]
}
