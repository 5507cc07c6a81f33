// The wallet is on the real chain, and Shards' node may be a fork of it.

import { parseEther } from 'viem'
import { expect, test } from 'vitest'
import { call } from '../../lib/safe/transactions'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { connectWallet } from '../../lib/wallet/signers/connectWallet'
import { bob, owners, stranger } from '../../sandbox/chain'
import { post } from '../../sandbox/http'
import { refusal, startKeyHolder } from '../../sandbox/keyHolder'
import { startAnvil } from '../../workbench/chain/anvil'
import { startNodeProxy } from '../support/nodeProxy'
import { closing, setUp, until, useChain } from './harness'

const chain = useChain()
const payment = [call(stranger, '0x', parseEther('50'))]
const mine = (url: string) => post(url, { jsonrpc: '2.0', id: 1, method: 'evm_mine', params: [] })

/** A payment that one owner signed on the real chain, after which the node was set to a fork. */
async function onFork({ admitsIt = true } = {}) {
  const world = await setUp(chain)
  const id = await world.propose(payment)
  const fork = await closing(startAnvil(chain.id, ['--fork-url', chain.url, '--no-storage-caching']))
  const proxy = await closing(startNodeProxy(fork.url))
  proxy.intercept = ({ method }) =>
    !admitsIt && method === 'hardhat_metadata'
      ? { error: { code: -32601, message: 'Method not found' } }
      : undefined
  await world.engine.store.chains.patch(chain.id, { rpcUrls: [proxy.url] })
  world.holder.calls.length = 0
  async function expectStopped(reason: string) {
    await expect(executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })).rejects.toThrow(
      reason,
    )
    expect([world.holder.count('eth_sendTransaction'), world.proposal(id).status.step]).toEqual([0, 'open'])
  }
  return { ...world, id, fork, expectStopped }
}

test('a fork that has mined nothing is stopped at signing and at executing', async () => {
  const world = await onFork()
  await world.expectStopped('has mined no block of its own')
  await expect(world.propose(payment)).rejects.toMatchObject({ kind: 'wallet-mismatch' })
  expect(world.holder.count('eth_signTypedData_v4')).toBe(0)
})

test('a fork that does not admit it is found by a block that differs', async () => {
  const world = await onFork({ admitsIt: false })
  await mine(world.fork.url)
  await chain.send(stranger, undefined, 1n)
  await world.expectStopped('they disagree on block')
})

test('or by falling behind', async () => {
  const world = await onFork({ admitsIt: false })
  await chain.client.mine({ blocks: 15, interval: 12 })
  await world.expectStopped('the node stops at block')
})

test('a wallet that cannot be asked for blocks is never used with a fork', async () => {
  const world = await onFork()
  world.holder.around = ({ method }, proceed) =>
    method === 'eth_getBlockByNumber' ? Promise.reject(refusal(4200, 'Unsupported')) : proceed()
  await world.expectStopped('cannot show that it uses the same one')
})

test('a wallet on the same fork executes there, and the real chain is untouched', async () => {
  const world = await onFork()
  await mine(world.fork.url)
  const { url } = await closing(startKeyHolder({ [chain.id]: world.fork.url }, owners))
  await connectWallet(world.engine, { wallet: 'rpc', url })
  await executeProposals(world.engine, {
    ids: [world.id],
    signer: { connection: `rpc:${url}`, account: bob },
  })
  const read = { jsonrpc: '2.0', id: 1, method: 'eth_getBalance', params: [world.safe, 'latest'] }
  await until(async () => BigInt((await post(world.fork.url, read)).result) === parseEther('50'))
  expect(await chain.client.getBalance({ address: world.safe })).toBe(parseEther('100'))
})

test("a wallet's node that is a block behind is waited for", async () => {
  const world = await setUp(chain)
  const head = await chain.client.getBlockNumber()
  let lagging = 2
  world.holder.around = async ({ method, params }, proceed) => {
    if (method !== 'eth_getBlockByNumber' || lagging-- <= 0) return proceed()
    const earlier = { jsonrpc: '2.0', id: 1, method, params: [`0x${(head - 1n).toString(16)}`, false] }
    return params[0] === 'latest' ? (await post(chain.url, earlier)).result : null
  }
  expect(world.proposal(await world.propose(payment)).signatures).toHaveLength(1)
  expect(world.holder.count('eth_getBlockByNumber')).toBe(3)
})

test('a wallet whose own node limits requests is not taken for one that cannot be asked', async () => {
  const world = await onFork({ admitsIt: false })
  world.holder.around = ({ method }, proceed) =>
    method === 'eth_getBlockByNumber' ? Promise.reject(refusal(-32005, 'Too many requests')) : proceed()
  await world.expectStopped('could not read the chain')
})
