// Facts that are judged together come from one block, and an outcome stands only once its block is final.
import { encodeFunctionData, getAddress, numberToHex } from 'viem'
import { describe, expect, test } from 'vitest'
import { minute } from '../../lib/core/constants'
import { domainOf } from '../../lib/domain/safes'
import { account, readAll } from '../../lib/node/lens'
import { call, toTransaction } from '../../lib/safe/transactions'
import { nodeOf, safeOf } from '../../lib/wallet/engine'
import { confirmOutcomes } from '../../lib/wallet/proposals/confirmOutcomes'
import { newProposal } from '../../lib/wallet/proposals/propose'
import { simulateTransaction } from '../../lib/wallet/review/simulateTransaction'
import { refreshSafe } from '../../lib/wallet/safes/refreshSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { tidyStore } from '../../lib/wallet/tidyStore'
import { artifact } from '../../sandbox/artifacts'
import { accounts, alice, carol, stranger } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { refusal } from '../support/nodeProxy'
import { setUp, useChain } from './harness'

const chain = useChain()
const { abi } = artifact('1.4.1', 'Safe')
const to = accounts[5]
const addressOf = (index: number) => getAddress(numberToHex(0x30000 + index, { size: 20 }))
const sync = ({ engine, safeId }) => syncSafe(engine, { id: safeId })
const confirm = ({ engine, safeId }) => confirmOutcomes(engine, safeId)
const head = () => chain.client.getBlockNumber()

describe('one block', () => {
  test('serves all the calls of a long read, split or not, while the chain moves on', async () => {
    const { engine, node } = await setUp(chain)
    const holder = addressOf(0)
    let calls = 0
    node.intercept = async () => {
      if (++calls === 1) return refusal(200, -32000, 'out of gas')
      if (calls === 3) await chain.send(holder, undefined, 1n)
      return undefined
    }
    const answers = await readAll(nodeOf(engine, chain.id), Array(250).fill(account(holder)))
    expect(answers.map(({ balance }) => balance)).toEqual(Array(250).fill(0n))
  })

  test("serves an old Safe's slots, and is waited for when a server does not have it yet", async () => {
    const { engine, node, safeId } = await setUp(chain, { version: '1.1.1' })
    const asked: string[] = []
    node.intercept = ({ method, params }) =>
      method === 'eth_getStorageAt' && asked.push(params[2]) === 1
        ? refusal(200, -32000, 'header not found')
        : undefined
    const { state } = await refreshSafe(engine, safeId)
    expect(asked).toEqual([numberToHex(state.block), numberToHex(state.block)])
  })

  test('serves a simulation and the owners that it signs with, and is no old one', async () => {
    const { engine, node, safe, safeId } = await setUp(chain)
    const args = [stranger, 3n]
    await executeOutside(chain, safe, {
      to: safe,
      data: encodeFunctionData({ abi, functionName: 'addOwnerWithThreshold', args }),
    })
    const transaction = toTransaction(call(to, '0x', 1n), 1n)
    expect(await simulateTransaction(engine, { safe: safeId, transaction })).toMatchObject({
      outcome: 'succeeds',
      unknownBefore: 0,
    })
    expect(node.calls.find(({ method }) => method === 'eth_simulateV1').params[1]).toBe(
      numberToHex(await head()),
    )
  })
})

describe("a Safe's state", () => {
  test('never steps back for a node that lags, however long, and the lag is shown', async () => {
    const { engine, node, safe, safeId } = await setUp(chain)
    const old = numberToHex(await head())
    await executeOutside(chain, safe, { to })
    await refreshSafe(engine, safeId)
    await engine.store.safes.patch(safeId, { readAt: Date.now() - 10 * minute })
    node.intercept = ({ params }) => {
      if (params.includes('latest')) params[params.indexOf('latest')] = old
      else return { result: null }
      return undefined
    }
    expect((await refreshSafe(engine, safeId)).state.nonce).toBe(1n)
    expect(engine.store.problems.get(`node:${safeId}`).message).toContain('has already seen block')
  })

  test("steps back at once when a block's hash shows a reorganisation, which reopens what it undid", async () => {
    const world = await setUp(chain)
    const id = await world.propose([call(to)])
    const snapshot = await chain.client.snapshot()
    await executeOutside(chain, world.safe, { to })
    await sync(world)
    await chain.client.mine({ blocks: 9 })
    await sync(world)
    expect(world.proposal(id).status.step).toBe('executed')
    await chain.client.revert({ id: snapshot })
    await chain.client.mine({ blocks: 2 })
    await sync(world)
    expect(safeOf(world.engine, world.safeId).state).toMatchObject({ nonce: 0n, block: await head() })
    expect(world.proposal(id).status.step).toBe('open')
  })

  test('steps back when anvil is rewound, though no block follows', async () => {
    const world = await setUp(chain)
    const id = await world.propose([call(to)])
    const snapshot = await chain.client.snapshot()
    await executeOutside(chain, world.safe, { to })
    await sync(world)
    await chain.client.revert({ id: snapshot })
    await sync(world)
    expect([safeOf(world.engine, world.safeId).state.nonce, world.proposal(id).status.step]).toEqual([
      0n,
      'open',
    ])
  })

  test('reopens what was final and archived when a fork is reset', async () => {
    const world = await setUp(chain)
    const id = await world.propose([call(to)])
    const snapshot = await chain.client.snapshot()
    await executeOutside(chain, world.safe, { to })
    await sync(world)
    await chain.client.mine({ blocks: 70 })
    await confirm(world)
    await tidyStore({
      ...world.engine,
      clock: { ...world.engine.clock, now: () => Date.now() + 60 * minute },
    })
    expect(world.proposal(id)).toBeUndefined()
    await chain.client.revert({ id: snapshot })
    await chain.client.mine({ blocks: 2 })
    await sync(world)
    expect(world.proposal(id).status.step).toBe('open')
  })

  test('says when its list of modules is cut', async () => {
    const world = await setUp(chain)
    await chain.client.impersonateAccount({ address: world.safe })
    const enable = (index: number) =>
      chain.write(world.safe, abi, 'enableModule', [addressOf(index)], world.safe)
    for (let index = 0; index < 100; index++) await enable(index)
    expect((await refreshSafe(world.engine, world.safeId)).state.hasMoreModules).toBeUndefined()
    await enable(100)
    expect((await refreshSafe(world.engine, world.safeId)).state.hasMoreModules).toBe(true)
  })
})

describe('an outcome', () => {
  async function executed() {
    const world = await setUp(chain)
    const id = await world.propose([call(to)])
    const snapshot = await chain.client.snapshot()
    await executeOutside(chain, world.safe, { to })
    await confirm(world)
    async function reorganise(value: bigint) {
      await chain.client.revert({ id: snapshot })
      await chain.client.mine({ blocks: 3 })
      return executeOutside(chain, world.safe, { to, value })
    }
    return { world, reorganise, status: () => world.proposal(id).status }
  }

  test('follows its execution to another block', async () => {
    const { world, reorganise, status } = await executed()
    const { transactionHash, blockNumber } = await reorganise(0n)
    await confirm(world)
    expect(status()).toEqual({ step: 'executed', hash: transactionHash, block: blockNumber, at: status().at })
  })

  test('becomes "replaced" when a reorganisation gave its nonce to another', async () => {
    const { world, reorganise, status } = await executed()
    await reorganise(1n)
    await confirm(world)
    await chain.client.mine({ blocks: 70 })
    await confirm(world)
    expect(status()).toMatchObject({ step: 'replaced', final: true })
  })

  test('is final by its depth on a node that has no such tag', async () => {
    const { world, status } = await executed()
    world.node.intercept = ({ params }) =>
      params[0] === 'finalized' ? refusal(200, -32602, 'invalid block tag') : undefined
    await chain.client.mine({ blocks: 127 })
    await confirm(world)
    expect(status().final).toBeUndefined()
    await chain.client.mine({ blocks: 1 })
    await confirm(world)
    expect(status()).toMatchObject({ step: 'executed', final: true })
  })

  test('is not "replaced" because the logs are a block behind the state', async () => {
    const world = await setUp(chain)
    await executeOutside(chain, world.safe, { to, value: 9n })
    await sync(world)
    const id = await world.propose([call(to)])
    const { blockNumber } = await executeOutside(chain, world.safe, { to })
    world.node.intercept = ({ method, params }) =>
      method === 'eth_getLogs' && BigInt(params[0].toBlock) === blockNumber ? { result: [] } : undefined
    await sync(world)
    expect(world.proposal(id).status.step).toBe('open')
    world.node.intercept = undefined
    await sync(world)
    expect(world.proposal(id).status.step).toBe('executed')
  })
})

describe('approvals in a long queue', () => {
  async function queued(version) {
    const world = await setUp(chain, { version })
    const domain = domainOf(safeOf(world.engine, world.safeId))
    const proposals = Array.from({ length: 41 }, (_, nonce) =>
      newProposal({
        ...domain,
        payload: { kind: 'transaction', transaction: toTransaction(call(to), BigInt(nonce)) },
      }),
    )
    for (const proposal of proposals.slice(1)) await world.engine.store.proposals.put(proposal)
    await sync(world)
    const approve = ({ hash }, owner = carol) => chain.write(world.safe, abi, 'approveHash', [hash], owner)
    const signersOf = ({ id }) => world.proposal(id).signatures.map(({ owner }) => owner)
    return { world, proposals, approve, signersOf }
  }

  test.each(['1.0.0', '1.1.1', '1.4.1'])('are found on Safe %s', async (version) => {
    const { world, proposals, approve, signersOf } = await queued(version)
    await approve(proposals[7])
    await sync(world)
    expect(signersOf(proposals[7])).toEqual([carol])
  })

  test('cost one request when there is none, and are found for a proposal that comes long after them', async () => {
    const { world, proposals, approve, signersOf } = await queued('1.4.1')
    await approve(proposals[0], alice)
    await chain.client.mine({ blocks: 130 })
    await sync(world)
    world.node.calls.length = 0
    await sync(world)
    expect(world.node.calls.map(({ method }) => method)).toEqual(['eth_call', 'eth_getLogs'])
    await world.engine.store.proposals.put(proposals[0])
    await sync(world)
    expect(signersOf(proposals[0])).toEqual([alice])
  })
})

test("a dapp's flood is let through a few at a time, and does not hold up the user", async () => {
  const world = await setUp(chain)
  let [held, release] = [0, () => {}]
  const released = new Promise<void>((resolve) => {
    release = resolve
  })
  world.node.intercept = ({ method }) => (method === 'eth_getBalance' ? ++held && released : undefined)
  const flood = Array.from({ length: 60 }, (_, index) =>
    world.call('eth_getBalance', [addressOf(1000 + index)]),
  )
  await world.propose([call(to)])
  expect(held).toBe(4)
  release()
  expect(await Promise.all(flood)).toEqual(Array(60).fill('0x0'))
})
