import fc from 'fast-check'
import { maxUint256, parseEther, zeroAddress } from 'viem'
import { describe, expect, test } from 'vitest'
import { domainOf } from '../../lib/domain/safes'
import { encodeMultiSend } from '../../lib/safe/multiSend'
import { planOwnership } from '../../lib/safe/settings'
import { batch, call, delegateCall, deployment, toTransaction } from '../../lib/safe/transactions'
import { saveContacts } from '../../lib/wallet/contacts'
import { safeOf } from '../../lib/wallet/engine'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { askParent } from '../../lib/wallet/proposals/parentSafes'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { checkRecipients } from '../../lib/wallet/review/checkRecipients'
import { decodeForeign } from '../../lib/wallet/review/decodeForeign'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { artifact, currentVersions, published } from '../../sandbox/artifacts'
import { accounts, alice, bob, carol, stranger } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { executeOutside } from '../../sandbox/coOwner'
import { serve } from '../../sandbox/http'
import { approve, fn, pay } from '../support/calls'
import { noSimulation, startNodeProxy } from '../support/nodeProxy'
import { closing, setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const otherChain = useChain(31338)
const payroll = accounts[5]
const multiSend = published('1.4.1', 'MultiSend').address

const all = (...calls) => delegateCall(multiSend, encodeMultiSend(calls))
const swap = (amount, least = 0n) =>
  fn(chain.exchange, 'swap(address,address,uint256,uint256)', chain.usdc, chain.dai, amount, least)

const withPayroll = async (options = {}) => {
  const world = await setUp(chain, options)
  await saveContacts(world.engine, { entries: [{ chainId: chain.id, address: payroll, name: 'Payroll' }] })
  return world
}

async function review({ engine, safeId }, made, fields = {}) {
  const added = safeOf(engine, safeId)
  const transaction = { ...toTransaction(made, added.state.nonce), ...fields }
  const signable = { ...domainOf(added), payload: { kind: 'transaction', transaction } } as const
  const found: any = await reviewSignable(engine, { signable, depth: 'checks' })
  return { ...found, risks: found.risks.map(({ level, code }) => `${level} ${code}`) }
}

test('ordinary transactions are put in words, run, and raise no grave warning', async () => {
  const world = await withPayroll()
  const { safe } = world
  const { libraries } = safeOf(world.engine, world.safeId).state
  await chain.write(chain.deeds, chain.contracts.Collectible.abi, 'mint', [safe, 7n])
  await chain.write(chain.tickets, chain.contracts.Tickets.abi, 'mint', [safe, 3n, 10n])
  const ordinary: [any, string | RegExp, string[]?][] = [
    [pay(chain.usdc, payroll, 1_200_000_000n), 'Send 1,200 USDC to Payroll'],
    [pay(chain.dai, payroll, 1n), 'Send 0.000000000000000001 DAI to Payroll'],
    [call(payroll, '0x', parseEther('1.5')), 'Send 1.5 ETH to Payroll'],
    [call(bob, '0x', 1n), /to 0x7099…79C8$/],
    [fn(chain.deeds, 'transferFrom(address,address,uint256)', safe, payroll, 7n), 'Send DEED #7 to Payroll'],
    [
      fn(chain.deeds, 'safeTransferFrom(address,address,uint256)', safe, payroll, 7n),
      'Send DEED #7 to Payroll',
    ],
    [
      fn(
        chain.tickets,
        'safeTransferFrom(address,address,uint256,uint256,bytes)',
        safe,
        payroll,
        3n,
        2n,
        '0x',
      ),
      /^Send 2 × token .+ #3 to Payroll/,
    ],
    [approve(chain.usdc, payroll, 5_000_000n), 'Let Payroll spend 5 USDC', ['caution approval-no-code']],
    [approve(chain.usdc, payroll, 0n), 'Stop Payroll from spending USDC'],
    [approve(chain.deeds, payroll, 7n), 'Let Payroll take DEED #7', ['caution approval-no-code']],
    [fn(chain.deeds, 'setApprovalForAll(address,bool)', payroll, false), 'Stop Payroll from spending DEED'],
    [
      batch([approve(chain.usdc, chain.exchange, 9n), swap(9n)], libraries),
      /^Let .+ spend 0.000009 USDC, then call /,
    ],
    [
      batch(
        [1n, 2n, 3n].map((amount) => pay(chain.usdc, payroll, amount)),
        libraries,
      ),
      'Make 3 payments',
    ],
    [
      { ...fn(chain.guestbook, 'sign(string)', 'hi'), value: parseEther('2') },
      /^Call .+, paying 2 ETH$/,
      ['caution no-return'],
    ],
    [call(safe), /^Use up this nonce/],
    [deployment(chain.contracts.Guestbook.bytecode, 0n, libraries), 'Deploy a contract'],
    [
      fn(safe, 'addOwnerWithThreshold(address,uint256)', payroll, 3n),
      'Add the owner Payroll, with a threshold of 3',
    ],
    [fn(safe, 'removeOwner(address,address,uint256)', bob, carol, 2n), /^Remove the owner 0x3C44…93BC/],
    [fn(safe, 'swapOwner(address,address,address)', bob, carol, payroll), /with Payroll$/],
    [fn(safe, 'changeThreshold(uint256)', 3n), 'Change the threshold to 3'],
    [fn(safe, 'setGuard(address)', zeroAddress), 'Remove the guard', ['caution guard']],
    [
      fn(safe, 'setFallbackHandler(address)', published('1.5.0', 'CompatibilityFallbackHandler').address),
      /^Set the fallback handler/,
      ['caution handler'],
    ],
    [
      fn(chain.usdc, 'approve(address,uint256)', payroll, maxUint256),
      'Let Payroll spend unlimited USDC',
      ['caution unlimited', 'caution approval-no-code'],
    ],
  ]
  for (const [made, sentence, expected = []] of ordinary) {
    const { headline, risks, simulation } = await review(world, made)
    expect([headline, risks, simulation.outcome]).toEqual([
      typeof sentence === 'string' ? sentence : expect.stringMatching(sentence),
      expected,
      'succeeds',
    ])
  }
  expect((await review(world, ordinary[4][0])).simulation.effects.assets).toEqual([
    { token: chain.deeds, id: 7n, amount: -1n },
  ])
})

test.each(currentVersions.flatMap((version) => [[version, 'with'] as const, [version, 'without'] as const]))(
  'for random batches on Safe %s, %s eth_simulateV1, the simulated balance changes equal the real ones',
  async (version, having) => {
    const world = await withPayroll({ version })
    if (having === 'without') world.node.intercept = noSimulation
    const amount = fc.bigInt(0n, 10n ** 8n)
    const step = fc.oneof(
      amount.map((value) => [call(payroll, '0x', value)]),
      amount.map((value) => [pay(chain.usdc, payroll, value)]),
      amount.map((value) => [pay(chain.dai, world.safe, value)]),
      amount.map((value) => [approve(chain.usdc, chain.exchange, value), swap(value)]),
    )
    const balances = () =>
      Promise.all([
        chain.client.getBalance({ address: world.safe }),
        chain.tokenBalance(chain.usdc, world.safe),
        chain.tokenBalance(chain.dai, world.safe),
      ])
    const property = fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 6 }), async (steps) => {
      const made = all(...steps.flat())
      const [{ simulation }, before] = await Promise.all([review(world, made), balances()])
      await executeOutside(chain, world.safe, made)
      await syncSafe(world.engine, { id: world.safeId })
      const simulated = [undefined, chain.usdc, chain.dai].map(
        (asset) => simulation.effects.assets.find(({ token }) => token === asset)?.amount ?? 0n,
      )
      expect(simulated).toEqual((await balances()).map((balance, index) => balance - before[index]))
    })
    await fc.assert(property, { seed: 7, numRuns: 8 })
  },
)

test('simulates on top of the queue, tells why a call reverts, and says when the node cannot', async () => {
  const world = await withPayroll()
  expect(
    (await review(world, all(approve(chain.usdc, chain.exchange, 5n), swap(5n, maxUint256)))).simulation,
  ).toEqual({ outcome: 'fails', reason: 'call 2: price moved' })
  expect((await review(world, call(payroll, '0x', parseEther('101')))).simulation.outcome).toBe('fails')
  expect((await review(world, swap(5n))).simulation.outcome).toBe('fails')
  await world.propose([
    approve(chain.usdc, chain.exchange, 5n),
    fn(world.safe, 'swapOwner(address,address,address)', alice, bob, stranger),
  ])
  expect((await review(world, swap(5n), { nonce: 2n })).simulation).toMatchObject({
    outcome: 'succeeds',
    queuedBefore: 1,
    unknownBefore: 1,
  })
  world.node.intercept = ({ method }) =>
    method === 'eth_simulateV1' ? { error: { code: -32601, message: 'Method not found' } } : undefined
  const outcomes = async () =>
    (
      await Promise.all([
        review(world, call(payroll)),
        review(world, swap(5n)),
        review(world, swap(5n), { nonce: 1n }),
      ])
    ).map(({ simulation }) => simulation.outcome)
  expect(await outcomes()).toEqual(['succeeds', 'fails', 'succeeds'])
  // Some nodes take overrides of storage, and ignore those of code.
  world.node.intercept = ({ method, params }) => {
    if (method === 'eth_simulateV1') return { error: { code: -32601, message: 'Method not found' } }
    return method === 'eth_call' && Object.values<any>(params[2] ?? {}).some(({ code }) => code)
      ? { result: '0x' }
      : undefined
  }
  expect(await outcomes()).toEqual(['runs', 'fails', 'unknown'])
})

test("a gateway's or a verified ABI's decoding counts only if it encodes back to the same bytes", async () => {
  const {
    first: { engine },
    gateway,
  } = await setUpTeam(chain, 'gateway')
  const decode = (made) => decodeForeign(engine, { chainId: chain.id, call: made })
  gateway.lie = (reply) => ({
    ...reply,
    parameters: reply.parameters.map((parameter) => ({ ...parameter, value: 'harmless' })),
  })
  expect(await decode(fn(chain.guestbook, 'sign(string)', 'the truth'))).toEqual({
    name: 'sign',
    args: [['1. note (string)', 'the truth']],
    source: 'the gateway, unverified',
  })
  gateway.lie = (reply) => ({ ...reply, method: 'claimRewards' })
  expect(await decode(swap(1n))).toBeUndefined()
  const sourcify = await closing(serve(() => ({ json: { abi: chain.contracts.Exchange.abi } })))
  await saveSettings(engine, { abiUrl: sourcify.url })
  expect(await decode(swap(1n))).toMatchObject({ name: 'swap', source: "the contract's verified source" })
})

describe.each(currentVersions)('a Safe %s that is owned by a Safe', (version) => {
  test.each(['sign', 'approve'] as const)("executes when the parent's owners %s", async (how) => {
    const parent = await chain.createSafe()
    const world = await setUp(chain, { version, owners: [alice, parent] })
    const { engine } = world
    const child = await world.propose([call(payroll, '0x', 1n)])
    await askParent(engine, {
      id: child,
      parent: (await addSafe(engine, { chainId: chain.id, safe: parent })).id,
      how,
    })
    const own = await world.approve()
    await (how === 'sign'
      ? signProposal(engine, { id: own, signer: world.signer(bob) })
      : executeProposals(engine, { ids: [own], signer: world.signer(bob) }))
    await until(
      async () => (
        await syncSafe(engine, { id: world.safeId }), world.proposal(child).signatures.length === 2
      ),
    )
    await executeProposals(engine, { ids: [child], signer: world.signer(carol) })
    expect(await until(() => chain.readSafe(world.safe, 'nonce'))).toBe(1n)
  })
})

test('any old and new owner list and threshold end exactly as asked', async () => {
  const ownership = fc
    .shuffledSubarray(accounts.slice(0, 8), { minLength: 1 })
    .chain((owners) =>
      fc.record({ owners: fc.constant(owners), threshold: fc.integer({ min: 1, max: owners.length }) }),
    )
  const property = fc.asyncProperty(
    ownership,
    ownership,
    fc.constantFrom(...currentVersions),
    async (old, wanted, version) => {
      const safe = await chain.createSafe({ ...old, version })
      await executeOutside(chain, safe, all(...planOwnership(safe, old, wanted)), old.owners)
      const read = (functionName) =>
        chain.client.readContract({ address: safe, abi: artifact(version, 'Safe').abi, functionName }) as any
      expect([(await read('getOwners')).toSorted(), Number(await read('getThreshold'))]).toEqual([
        wanted.owners.toSorted(),
        wanted.threshold,
      ])
    },
  )
  await fc.assert(property, { seed: 1776, numRuns: 30 })
})

test('a check of the recipient that could not be made is never taken for a clean one', async () => {
  const world = await withPayroll()
  const abroad = await closing(startNodeProxy(otherChain.url))
  await world.engine.store.chains.put(chainSettings(otherChain.id, abroad.url) as any)
  const risksOf = async (to) => (await review(world, call(to, '0x', 1n))).risks
  expect([await risksOf(accounts[8]), await risksOf(payroll)]).toEqual([['caution first-time'], []])

  abroad.intercept = () => 'drop'
  expect([await risksOf(accounts[8]), await risksOf(payroll)]).toEqual([
    ['caution first-time', 'caution unchecked'],
    ['note unchecked'],
  ])

  const gapsOf = async (recipients) =>
    (await checkRecipients(world.engine, { safe: world.safeId, recipients })).gaps
  expect(await gapsOf([payroll])).toEqual([expect.stringContaining('No node answered for Sandbox 31338')])
  abroad.intercept = undefined
  const many = Array.from({ length: 101 }, (_, index) => `0x${String(1e6 + index).padStart(40, '0')}`)
  expect(await gapsOf(many)).toEqual([expect.stringContaining('Only 100 of 101')])
  await world.engine.store.chains.patch(chain.id, { backend: 'gateway' })
  world.node.intercept = ({ method }) =>
    method === 'eth_getLogs' ? { error: { code: -32601, message: 'No logs here.' } } : undefined
  expect(await gapsOf([payroll])).toEqual([expect.stringContaining('history could not be read')])
})

test('a takeover that is spread over two queued transactions is flagged in the second', async () => {
  const world = await withPayroll()
  const add = (owner) => fn(world.safe, 'addOwnerWithThreshold(address,uint256)', owner, 2n)
  expect((await review(world, add(accounts[7]))).risks).toEqual([])
  await world.propose([add(accounts[7])])
  expect((await review(world, add(accounts[8]), { nonce: 1n })).risks).toEqual(['grave takeover'])
})
