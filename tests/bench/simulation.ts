import { numberToHex } from 'viem'
import { splitByGas } from '../../lib/formats/payoutPlan'
import { transferCall } from '../../lib/safe/tokens'
import { alice } from '../../sandbox/chain'
import type { Sandbox } from '../../sandbox/sandbox'
import { noSimulation, startNodeProxy } from '../support/nodeProxy'
import { type Line, shardsWith } from './measure'

/** Reviews and signs each part of a payout in turn, and adds up what its reviews send to be simulated. */
async function bytesToSimulate(sandbox: Sandbox, rows: number, intercept?) {
  const node = Object.assign(await startNodeProxy(sandbox.chain.url), { intercept })
  const browser = await shardsWith(sandbox, { chain: { rpcUrls: [node.url] } })
  const { safeId: safe } = browser
  const transfers = Array.from({ length: rows }, (_, index) => ({
    standard: 'erc20' as const,
    token: sandbox.chain.usdc,
    to: numberToHex(0x10000 + index, { size: 20 }),
    amount: 1n,
  }))
  const { gasBudget } = await browser.command('readPayoutFacts', { safe, assets: [], names: [] })
  let bytes = 0
  for (const part of splitByGas(transfers, gasBudget)) {
    const calls = part.map((transfer) => transferCall(sandbox.safes['1.4.1'], transfer))
    const request = await browser.command('requestTransaction', { safe, calls })
    const { signable } = await browser.command('draftRequest', { request, choices: {} })
    node.calls.length = 0
    const { simulation } = await browser.command('reviewSignable', { signable, request, depth: 'checks' })
    if (simulation.outcome !== 'succeeds' || simulation.unknownBefore > 0)
      throw new Error(`A part was not simulated on top of all the others: ${simulation.reason}`)
    for (const { method, params } of node.calls)
      if (method === 'eth_simulateV1' || (method === 'eth_call' && params[2]))
        bytes += JSON.stringify(params).length
    const signer = { connection: `rpc:${sandbox.signer.url}`, account: alice }
    await browser.command('propose', { request, signable, action: { kind: 'sign', signer } })
  }
  await browser.close()
  return bytes
}

export async function simulation(sandbox: Sandbox): Promise<Line[]> {
  const line = async (name: string, intercept?) => ({
    name,
    ours: await bytesToSimulate(sandbox, 5000, intercept),
    baseline: await bytesToSimulate(sandbox, 500, intercept),
    target: 12,
  })
  return [
    await line("bytes to simulate a 5,000-row payout's parts"),
    await line('the same, on a node without `eth_simulateV1`', noSimulation),
  ]
}
