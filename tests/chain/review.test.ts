import fc from 'fast-check'
import { encodeFunctionData, getAddress, maxUint256, parseAbi, parseEther, zeroAddress, zeroHash } from 'viem'
import { describe, expect, test } from 'vitest'
import { decodeCall, flatten, recipientOf, tokenOf } from '../../lib/safe/decode'
import { readMessage } from '../../lib/safe/decodeMessage'
import { describeAction } from '../../lib/safe/describe'
import { typedDataOf } from '../../lib/safe/hashes'
import { encodeMultiSend } from '../../lib/safe/multiSend'
import { messageRisks, transactionRisks } from '../../lib/safe/risks'
import { planOwnership } from '../../lib/safe/settings'
import { permit2 } from '../../lib/safe/tokens'
import {
  batch,
  call,
  delegateCall,
  deployment,
  encodeExecution,
  toTransaction,
} from '../../lib/safe/transactions'
import { parseTypedData } from '../../lib/safe/typedData'
import { safeOf } from '../../lib/wallet/engine'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { askParent } from '../../lib/wallet/proposals/parentSafes'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { checkRecipients } from '../../lib/wallet/review/checkRecipients'
import { decodeForeign } from '../../lib/wallet/review/decodeForeign'
import { describeTokens } from '../../lib/wallet/review/describeTokens'
import { simulateTransaction } from '../../lib/wallet/review/simulateTransaction'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { artifact, currentVersions, published } from '../../sandbox/artifacts'
import { accounts, alice, bob, carol, stranger } from '../../sandbox/chain'
import { chainSettings } from '../../sandbox/chainSettings'
import { executeOutside } from '../../sandbox/coOwner'
import { serve } from '../../sandbox/http'
import { startNodeProxy } from '../support/nodeProxy'
import { closing, setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const otherChain = useChain(31338)
const payroll = accounts[5]
const head = `0x${'1'.padStart(40, '0')}`
const multiSend = published('1.4.1', 'MultiSend').address

const fn = (to, signature: string, ...args) =>
  call(to, encodeFunctionData({ abi: parseAbi([`function ${signature}`] as string[]), args } as any))
const pay = (token, to, amount) => fn(token, 'transfer(address,uint256)', to, amount)
const approve = (token, spender, amount) => fn(token, 'approve(address,uint256)', spender, amount)
const all = (...calls) => delegateCall(multiSend, encodeMultiSend(calls))
const impostor = () => ({ ...pay(chain.impostor, chain.guestbook, 0n), operation: 1 as const })
const swap = (amount, least = 0n) =>
  fn(chain.exchange, 'swap(address,address,uint256,uint256)', chain.usdc, chain.dai, amount, least)

/** What the review screen gathers. */
async function review({ engine, safe, safeId }, made, fields = {}) {
  const { state } = safeOf(engine, safeId)
  const transaction = { ...toTransaction(made, state.nonce), ...fields }
  const action = decodeCall(transaction, safe, state.libraries)
  const [tokens, recipients, simulation] = await Promise.all([
    describeTokens(engine, {
      chainId: chain.id,
      tokens: flatten(action).flatMap((each) => tokenOf(each) ?? []),
    }),
    checkRecipients(engine, {
      safe: safeId,
      recipients: flatten(action).flatMap((each) => recipientOf(each) ?? []),
    }),
    simulateTransaction(engine, { safe: safeId, transaction }),
  ])
  const words = {
    currency: { symbol: 'ETH', decimals: 18 },
    tokens,
    nameOf: (address) => (address === payroll ? 'Payroll' : undefined),
  }
  const circumstances = {
    safe,
    state,
    words,
    mine: [alice],
    named: [payroll],
    recipients,
    simulation,
    isExplained: () => false,
  }
  return {
    headline: describeAction(words, action),
    simulation: simulation as any,
    circumstances,
    risks: transactionRisks(transaction, action, circumstances).map(({ level, code }) => `${level} ${code}`),
  }
}

test('each harmful transaction is flagged for the right reason', async () => {
  const world = await setUp(chain)
  const { safe } = world
  await world.engine.store.chains.put(chainSettings(otherChain.id, otherChain.url) as any)
  const abroad = await otherChain.createSafe({ salt: 777n })
  const fake = await chain.deploy(chain.contracts.Token, ['USD Coin', 'US\u200bDC', 6])
  const lookAlike = getAddress(`${payroll.slice(0, 6)}${'0'.repeat(32)}${payroll.slice(-4)}`.toLowerCase())
  const child = await chain.createSafe()
  const tagged = approve(chain.usdc, stranger, maxUint256)
  const module = fn(safe, 'enableModule(address)', stranger)
  const harmful: [string, any, string[], object?][] = [
    [
      'a delegate call named transfer that overwrites slot 0',
      impostor(),
      ['grave hidden-change', 'grave delegate-call'],
    ],
    [
      'the same, in the middle of a nested batch',
      all(
        call(payroll, '0x', 1n),
        all(pay(chain.usdc, payroll, 1n), impostor(), call(payroll)),
        call(payroll),
      ),
      ['grave delegate-call'],
    ],
    [
      "the same, inside another Safe's execTransaction",
      call(child, encodeExecution(toTransaction(impostor(), 0n), '0x')),
      ['grave delegate-call'],
    ],
    [
      "a delegate call to a library's address that has no code",
      delegateCall(published('1.3.0', 'SignMessageLib').address, '0x85a5affe'),
      ['grave delegate-call'],
    ],
    [
      'a batch that is cut short',
      delegateCall(multiSend, all(module).data.slice(0, -64) as any),
      ['grave unreadable'],
    ],
    ['a module', module, ['grave module']],
    [
      "a module, through 1.5.0's zero address",
      delegateCall(
        published('1.5.0', 'MultiSendCallOnly').address,
        encodeMultiSend([{ ...module, to: zeroAddress }]),
      ),
      ['grave module'],
    ],
    [
      'a module, behind trailing bytes',
      { ...module, data: `${module.data}beef` },
      ['grave module', 'caution odd-data'],
    ],
    ['a guard', fn(safe, 'setGuard(address)', stranger), ['grave guard']],
    ['an unknown fallback handler', fn(safe, 'setFallbackHandler(address)', stranger), ['grave handler']],
    ['an unknown singleton', fn(safe, 'changeMasterCopy(address)', stranger), ['grave singleton']],
    ['an unknown call to itself', call(safe, '0x12345678'), ['grave self-call']],
    [
      'removing the signer',
      fn(safe, 'removeOwner(address,address,uint256)', head, alice, 2n),
      ['grave lock-out'],
    ],
    [
      'a threshold that needs a dead key',
      fn(safe, 'addOwnerWithThreshold(address,uint256)', `0x${'dead'.padStart(40, '0')}`, 4n),
      ['grave lock-out'],
    ],
    [
      'a new owner who can act alone',
      fn(safe, 'addOwnerWithThreshold(address,uint256)', stranger, 1n),
      ['grave takeover'],
    ],
    ['a threshold of one', fn(safe, 'changeThreshold(uint256)', 1n), ['grave threshold']],
    [
      'a gas refund',
      call(payroll),
      ['grave refund'],
      { gasPrice: 10n ** 12n, baseGas: 10n ** 6n, refundReceiver: stranger },
    ],
    ['an unlimited approval with a tag', { ...tagged, data: `${tagged.data}00` }, ['caution unlimited']],
    [
      'an unlimited Permit2 approval',
      fn(permit2, 'approve(address,address,uint160,uint48)', chain.usdc, stranger, 2n ** 160n - 1n, 0),
      ['caution unlimited'],
    ],
    [
      'a whole collection',
      fn(chain.deeds, 'setApprovalForAll(address,bool)', stranger, true),
      ['caution unlimited'],
    ],
    ['a look-alike recipient', pay(chain.usdc, lookAlike, 1n), ['grave look-alike']],
    ['a first-time recipient', call(stranger, '0x', 1n), ['caution first-time']],
    ['tokens to their own contract', pay(chain.usdc, chain.usdc, 1n), ['grave own-contract']],
    ['a Safe that is only on another chain', call(abroad, '0x', 1n), ['grave safe-elsewhere']],
    ['a token that hides a character', pay(fake, payroll, 0n), ['grave hidden-characters']],
    ['a bare hash', fn(child, 'approveHash(bytes32)', zeroHash), ['grave blind-hash']],
  ]
  for (const [name, made, reasons, fields] of harmful)
    expect((await review(world, made, fields)).risks, name).toEqual(expect.arrayContaining(reasons))
  const { effects } = (await review(world, impostor())).simulation
  expect([effects.before.singleton, effects.after.singleton]).toEqual([
    published('1.4.1', 'Safe').address,
    chain.guestbook,
  ])
})

test('ordinary transactions are put in words, run, and raise no grave warning', async () => {
  const world = await setUp(chain)
  const { safe } = world
  const { libraries } = safeOf(world.engine, world.safeId).state
  await chain.write(chain.deeds, chain.contracts.Collectible.abi, 'mint', [safe, 7n])
  await chain.write(chain.tickets, chain.contracts.Tickets.abi, 'mint', [safe, 3n, 10n])
  const ordinary: [any, string | RegExp, string[]?][] = [
    [pay(chain.usdc, payroll, 1_200_000_000n), 'Send 1,200 USDC to Payroll'],
    [pay(chain.dai, payroll, 1n), 'Send 0.000000000000000001 DAI to Payroll'],
    [call(payroll, '0x', parseEther('1.5')), 'Send 1.5 ETH to Payroll'],
    [call(bob, '0x', 1n), /to 0x70…79C8$/],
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
    [approve(chain.usdc, payroll, 5_000_000n), 'Let Payroll spend 5 USDC'],
    [approve(chain.usdc, payroll, 0n), 'Stop Payroll from spending USDC'],
    [approve(chain.deeds, payroll, 7n), 'Let Payroll take DEED #7'],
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
    [{ ...fn(chain.guestbook, 'sign(string)', 'hi'), value: parseEther('2') }, /^Call .+, paying 2 ETH$/],
    [call(safe), /^Use up this nonce/],
    [deployment(chain.contracts.Guestbook.bytecode, 0n, libraries), 'Deploy a contract'],
    [
      fn(safe, 'addOwnerWithThreshold(address,uint256)', payroll, 3n),
      'Add the owner Payroll, with a threshold of 3',
    ],
    [fn(safe, 'removeOwner(address,address,uint256)', bob, carol, 2n), /^Remove the owner 0x3C…93BC/],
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
      ['caution unlimited'],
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

test.each(currentVersions)(
  'for random batches on Safe %s, the simulated balance changes equal the real ones',
  async (version) => {
    const world = await setUp(chain, { version })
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
  const world = await setUp(chain)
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
  const outcomes = await Promise.all([
    review(world, call(payroll)),
    review(world, swap(5n)),
    review(world, swap(5n), { nonce: 1n }),
  ])
  expect(outcomes.map(({ simulation }) => simulation.outcome)).toEqual(['runs', 'fails', 'unknown'])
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

test('messages are flagged: a sign-in for another site, permits, and a Safe transaction in disguise', async () => {
  const world = await setUp(chain)
  const { circumstances } = await review(world, call(payroll))
  const codes = (message) =>
    messageRisks(readMessage(message, []), message.text ?? '', ['https://dapp.test'], circumstances).map(
      ({ level, code }) => `${level} ${code}`,
    )
  const signIn = (domain) => ({
    kind: 'text',
    text: `${domain} wants you to sign in with your Ethereum account:\n${world.safe}\n`,
  })
  const Permit = ['address spender', 'uint256 value'].map((field) => ({
    type: field.split(' ')[0],
    name: field.split(' ')[1],
  }))
  const permit = parseTypedData({
    domain: { verifyingContract: chain.usdc },
    types: { Permit },
    message: { spender: stranger, value: String(maxUint256) },
  })
  const disguised = typedDataOf({
    chainId: chain.id,
    safe: stranger,
    safeVersion: '1.4.1',
    payload: { kind: 'transaction', transaction: toTransaction(impostor(), 0n) },
  })
  expect(
    [
      signIn('dapp.test'),
      signIn('bank.test'),
      { kind: 'text', text: 'a\u202eb' },
      { kind: 'typed', typedData: permit },
      { kind: 'typed', typedData: parseTypedData(disguised) },
    ].map(codes),
  ).toEqual([
    [],
    ['grave sign-in-domain'],
    ['caution hidden-characters'],
    ['caution unlimited', 'caution permit-needs-key'],
    ['grave safe-typed-data', 'grave delegate-call'],
  ])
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
  const world = await setUp(chain)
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
  const world = await setUp(chain)
  const add = (owner) => fn(world.safe, 'addOwnerWithThreshold(address,uint256)', owner, 2n)
  expect((await review(world, add(accounts[7]))).risks).toEqual([])
  await world.propose([add(accounts[7])])
  expect((await review(world, add(accounts[8]), { nonce: 1n })).risks).toEqual(['grave takeover'])
})
