import { encodeFunctionData, parseEther, parseGwei } from 'viem'
import { afterEach, expect, test } from 'vitest'
import { call } from '../../lib/safe/transactions'
import { estimateSafeTxGas } from '../../lib/wallet/proposals/estimateSafeTxGas'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { look } from '../../lib/wallet/watch'
import { artifact } from '../../sandbox/artifacts'
import { accounts, alice, bob, carol, stranger } from '../../sandbox/chain'
import { executeOutside, hashOnChain } from '../../sandbox/coOwner'
import { setUp, until, useChain } from './harness'

const chain = useChain()
const { abi } = artifact('1.4.1', 'Safe')
const to = accounts[5]
const payment = [{ to, value: '0x5' }]

afterEach(() => chain.client.setAutomine(true))

const settled = (world, id) =>
  until(
    async () => (
      await look(world.engine),
      !['sent', 'sending'].includes(world.proposal(id).status.step) && world.proposal(id).status
    ),
  )

test.each(['1.0.0', '1.1.1', '1.2.0'] as const)(
  'executes on Safe %s with an estimated safeTxGas',
  async (version) => {
    const world = await setUp(chain, { version })
    const calls = [
      call(
        chain.usdc,
        encodeFunctionData({ abi: chain.contracts.Token.abi, functionName: 'transfer', args: [to, 7n] }),
      ),
    ]
    const id = await world.propose(calls, {
      safeTxGas: await estimateSafeTxGas(world.engine, { safe: world.safeId, calls }),
    })
    await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
    expect((await settled(world, id)).step).toBe('executed')
    expect(await chain.tokenBalance(chain.usdc, world.safe)).toBe(10_000_000_000n - 7n)
  },
)

test.each(['1.3.0', '1.4.1'] as const)(
  'a call that fails inside Safe %s is an error for the dapp, though the receipt says success',
  async (version) => {
    const world = await setUp(chain, { version })
    const fields = {
      to: chain.guestbook,
      data: encodeFunctionData({ abi: chain.contracts.Guestbook.abi, functionName: 'refuse' }),
    }
    const sending = world.call('eth_sendTransaction', [fields])
    const id = await world.approve('sign', { safeTxGas: 50_000n })
    await expect(executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })).rejects.toThrow(
      'would fail',
    )
    expect((await executeOutside(chain, world.safe, { ...fields, safeTxGas: 50_000n })).status).toBe(
      'success',
    )
    await look(world.engine)
    expect(await sending).toMatchObject({
      code: -32003,
      message: expect.stringContaining('failed inside the Safe'),
    })
  },
)

test("gives the dapp the hash of a co-owner's execution, even from a node that limits and lags", async () => {
  const world = await setUp(chain)
  const sending = world.call('eth_sendTransaction', payment)
  const id = await world.approve()
  const { transactionHash } = await executeOutside(chain, world.safe, { to, value: 5n })
  await chain.client.mine({ blocks: 40 })
  world.node.intercept = ({ method }) => (method === 'eth_getLogs' ? { result: [] } : undefined)
  await look(world.engine)
  expect(world.proposal(id).status.step, 'missing logs are no proof of a replacement').toBe('open')
  world.node.intercept = ({ method, params }) =>
    method === 'eth_getLogs' && params[0].toBlock - params[0].fromBlock > 9
      ? { error: { code: -32602, message: 'range too wide' } }
      : undefined
  await look(world.engine)
  expect(await sending).toBe(transactionHash)
})

test('drops the signature of a removed owner, and counts an approval on the chain', async () => {
  const world = await setUp(chain)
  const id = await world.propose([call(to, '0x', 5n)], { nonce: 1n })
  await executeOutside(chain, world.safe, {
    to: world.safe,
    data: encodeFunctionData({
      abi,
      functionName: 'swapOwner',
      args: [`0x${'1'.padStart(40, '0')}`, alice, stranger],
    }),
  })
  const execute = () => executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
  await expect(execute()).rejects.toThrow("needs 2 signatures from today's owners, and has 1")
  await expect(signProposal(world.engine, { id, signer: world.signer(alice) })).rejects.toThrow(
    'is not an owner',
  )
  await chain.write(
    world.safe,
    abi,
    'approveHash',
    [await hashOnChain(chain, world.safe, { to, value: 5n })],
    stranger,
  )
  await syncSafe(world.engine, { id: world.safeId })
  await execute()
  expect((await settled(world, id)).step).toBe('executed')
})

test('two screens that execute at once send one transaction', async () => {
  const world = await setUp(chain)
  const id = await world.propose([call(to)])
  const outcomes = await Promise.allSettled(
    [bob, carol].map((owner) => executeProposals(world.engine, { ids: [id], signer: world.signer(owner) })),
  )
  await expect(executeProposals(world.engine, { ids: [id], signer: world.signer(carol) })).rejects.toThrow()
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected'])
  expect(world.holder.count('eth_sendTransaction')).toBe(1)
})

test('executes all that is ready in one chain transaction', async () => {
  const world = await setUp(chain)
  const ids = []
  for (const value of [1n, 2n, 3n]) ids.push(await world.propose([call(to, '0x', parseEther(String(value)))]))
  for (const id of ids) await signProposal(world.engine, { id, signer: world.signer(bob) })
  await executeProposals(world.engine, { ids, signer: world.signer(carol) })
  await settled(world, ids[2])
  expect(ids.map((id) => world.proposal(id).status.step)).toEqual(['executed', 'executed', 'executed'])
  expect([
    await chain.client.getBalance({ address: world.safe }),
    world.holder.count('eth_sendTransaction'),
  ]).toEqual([parseEther('94'), 1])
})

test.each([
  ['sped up', 'confirmed', 'executed'],
  ['cancelled', 'failed', 'open'],
])('follows a transaction that the wallet %s to its end', async (how, status, step) => {
  const world = await setUp(chain)
  const id = await world.propose([call(to)])
  await chain.client.setAutomine(false)
  await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
  await look(world.engine)
  const first = await chain.client.getTransaction({ hash: world.proposal(id).status.hash })
  const same =
    how === 'sped up' ? { to: first.to, data: first.input, gas: first.gas } : { to: bob, gas: 21_000n }
  const hash = await chain.client.sendTransaction({
    account: bob,
    nonce: first.nonce,
    maxFeePerGas: parseGwei('90'),
    maxPriorityFeePerGas: parseGwei('80'),
    ...same,
  })
  await chain.client.mine({ blocks: 9 })
  expect(await settled(world, id)).toMatchObject(
    step === 'executed' ? { step, hash } : { step, setback: 'Its execution was cancelled.' },
  )
  expect(world.engine.store.transactions.all()).toMatchObject([{ status, replacement: { hash } }])
})

test('a reorganisation returns an executed proposal to the queue, with its signatures', async () => {
  const world = await setUp(chain)
  const id = await world.propose([call(to)])
  const snapshot = await chain.client.snapshot()
  await executeProposals(world.engine, { ids: [id], signer: world.signer(bob) })
  await settled(world, id)
  await chain.client.revert({ id: snapshot })
  await chain.client.mine({ blocks: 3 })
  await syncSafe(world.engine, { id: world.safeId })
  expect(world.proposal(id)).toMatchObject({ status: { step: 'open' }, signatures: [{ owner: alice }] })
})
