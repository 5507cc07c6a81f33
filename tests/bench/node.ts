import { createRequire } from 'node:module'
import { numberToHex } from 'viem'
import { planPayouts, questionsOf } from '../../lib/formats/payoutPlan'
import { readRows, readSheet } from '../../lib/formats/payouts'
import { createNode } from '../../lib/node/node'
import { readSafe } from '../../lib/node/readSafe'
import { published } from '../../sandbox/artifacts'
import type { Sandbox } from '../../sandbox/sandbox'
import { startNodeProxy } from '../support/nodeProxy'
import { inTurns, type Line, shardsWith, timed } from './measure'

export async function safeState({ chain, safes }: Sandbox): Promise<Line[]> {
  const proxy = Object.assign(await startNodeProxy(chain.url), { delay: 50 })
  const { default: Safe } = createRequire(import.meta.url)('@safe-global/protocol-kit')
  const contractNetworks = {
    [chain.id]: {
      multiSendAddress: published('1.4.1', 'MultiSend').address,
      multiSendCallOnlyAddress: published('1.4.1', 'MultiSendCallOnly').address,
    },
  }
  const init = () => Safe.init({ provider: proxy.url, safeAddress: safes['1.4.1'], contractNetworks })
  const readFields = (kit) =>
    Promise.all([
      kit.getOwners(),
      kit.getThreshold(),
      kit.getNonce(),
      kit.getModules(),
      kit.getGuard(),
      kit.getFallbackHandler(),
      kit.getBalance(),
    ])
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'eth_blockNumber' })
  const roundTrip = async () => (await fetch(proxy.url, { method: 'POST', body })).json()
  const node = createNode({ id: chain.id, name: 'Sandbox' }, [proxy.url])
  const [ours, fresh, bare] = await inTurns(
    15,
    timed(() => readSafe(node, safes['1.4.1'])),
    timed(() => init().then(readFields)),
    timed(roundTrip),
  )
  return [
    { name: "ms to load a Safe's state, node 50 ms away", ours, baseline: fresh, target: 0.5 },
    { name: 'the same, against one bare round trip to the node', ours, baseline: bare, target: 1.15 },
  ]
}

export async function payouts(sandbox: Sandbox): Promise<Line[]> {
  const node = await startNodeProxy(sandbox.chain.url)
  const browser = await shardsWith(sandbox, { chain: { rpcUrls: [node.url] } })
  const requests: Record<number, number> = {}
  let lastAddress = 0x10000
  const preview = (size: number) => () => {
    const text = [
      'token_address;receiver;amount',
      ...Array.from(
        { length: size },
        (_, index) => `${sandbox.chain.usdc};${numberToHex(++lastAddress, { size: 20 })};0,${index}`,
      ),
    ].join('\n')
    return timed(async () => {
      node.calls.length = 0
      const rows = readRows(readSheet(text))
      planPayouts(
        rows,
        await browser.command('readPayoutFacts', { safe: browser.safeId, ...questionsOf(rows) }),
      )
      requests[size] = node.calls.length
    })()
  }
  const [many, few] = await inTurns(5, preview(5000), preview(500))
  await browser.close()
  return [
    { name: 'ms to read and plan 5,000 payout rows', ours: many, baseline: few, target: 12 },
    { name: 'node requests for them', ours: requests[5000], baseline: requests[500], target: 1 },
  ]
}
