// Alice and Bob own a parent Safe, which owns a child Safe. Bob has added only the parent, and holds nothing of the child.
import { stringToHex } from 'viem'
import { describe, expect, test } from 'vitest'
import { reviewProposal } from '../../cli/inspect/reviewProposal'
import { sourcesFor } from '../../cli/inspect/sourcesFor'
import { reachOf } from '../../lib/domain/reach'
import { toShared } from '../../lib/domain/toShared'
import { readLink, writeLink } from '../../lib/formats/link'
import { writeProposal } from '../../lib/formats/proposal'
import { safeIdOf } from '../../lib/safe/state'
import { call } from '../../lib/safe/transactions'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { chainOf, safeOf } from '../../lib/wallet/engine'
import { discardProposal } from '../../lib/wallet/proposals/discardProposal'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { askParent } from '../../lib/wallet/proposals/parentSafes'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { askUser, requestTransaction } from '../../lib/wallet/requests/askUser'
import { reviewSignable } from '../../lib/wallet/review/reviewSignable'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { awaitedJobs } from '../../lib/wallet/schedule/awaited'
import { connectSite } from '../../lib/wallet/sites/sites'
import { accounts, alice, bob, carol, type SafeOptions, stranger } from '../../sandbox/chain'
import { decide } from '../support/decide'
import { origin, setUp, setUpTeam, until, useChain } from './harness'
import { fn } from './thefts/calls'

const chain = useChain()
const payment = [call(accounts[5], '0x', 10n ** 18n)]
const wording = /^Approve a transaction of the Safe .*: Send 1 ETH to /

async function family(backend: string, options: SafeOptions = {}, parentOptions: SafeOptions = {}) {
  const { first: author, second: coOwner, ...servers } = await setUpTeam(chain, backend, {}, parentOptions)
  const child = await chain.createSafe({ owners: [author.safe, carol], ...options })
  const { id: childId } = await addSafe(author.engine, { chainId: chain.id, safe: child, name: 'Child' })

  async function keep(calls = payment, note?: string) {
    await requestTransaction(author.engine, { safe: childId, calls })
    return decide(author, { kind: 'keep' }, note)
  }

  /** Alice begins the parent's word for the child's proposal `id`, and signs first. */
  async function begin(id: string, how: 'sign' | 'approve' = 'approve') {
    await askParent(author.engine, { id, parent: author.safeId, how })
    const own = await author.approve()
    await shareSignatures(author.engine, { id: own })
    return own
  }
  return { ...servers, author, coOwner, child, childId, keep, begin }
}

const review = (world, id: string) =>
  reviewSignable(world.engine, { signable: world.proposal(id), depth: 'checks' })

const gravesOf = async (world, id: string) =>
  (await review(world, id)).risks.filter(({ level }) => level === 'grave').map(({ code }) => code)

const reach = ({ engine, proposal }, id: string) =>
  reachOf(proposal(id), safeOf(engine, safeIdOf(proposal(id))).state, chainOf(engine, chain.id))

const linkOf = (world, id: string) => writeLink(toShared(world.proposal(id)))
const read = ({ engine, safeId }, id = safeId) => syncQueue(engine, { id })

test.each(['gateway', 'service', 'none'])(
  "with backend %s the parent's co-owner reads the child's payment, and the child runs",
  async (backend) => {
    const { author, coOwner, child, childId, keep, begin } = await family(backend)
    const id = await keep()
    const own = await begin(id)
    expect([reach(author, id), reach(author, own)]).toEqual([{ step: 'unsigned' }, undefined])

    await (backend === 'none' ? openShared(coOwner.engine, { text: linkOf(author, own) }) : read(coOwner))
    expect((await review(coOwner, own)).headline).toMatch(wording)
    expect(await gravesOf(coOwner, own)).toEqual([])
    expect(coOwner.proposal(own).context.children).toMatchObject([
      { safe: child, source: backend === 'none' ? 'file' : 'backend' },
    ])
    expect(coOwner.engine.store.safes.all()).toHaveLength(1)

    await executeProposals(coOwner.engine, { ids: [own], signer: coOwner.signer(bob) })
    await until(() => chain.readSafe(author.safe, 'nonce'))
    await syncSafe(author.engine, { id: childId })
    expect(author.proposal(id).signatures).toMatchObject([{ owner: author.safe }])
    await expect(begin(id)).rejects.toThrow('Treasury has signed this already')
    await executeProposals(author.engine, { ids: [id], signer: author.signer(carol) })
    expect(await until(() => chain.readSafe(child, 'nonce'))).toBe(1n)
  },
)

test("a parent that approves with no signature still puts the child's transaction into its owners' queue", async () => {
  const { author, coOwner, child, childId, keep } = await family('gateway', {}, { threshold: 1 })
  const id = await keep(payment, 'Grant 4')
  await askParent(author.engine, { id, parent: author.safeId, how: 'approve' })
  expect((await author.nextRequest()).ask).toMatchObject({ note: 'Grant 4' })
  await author.approve('execute')
  await until(() => chain.readSafe(author.safe, 'nonce'))
  await syncSafe(author.engine, { id: childId })
  await read(author, childId)
  expect(reach(author, id)).toBeUndefined()

  await addSafe(coOwner.engine, { chainId: chain.id, safe: child })
  await read(coOwner, childId)
  expect(coOwner.proposal(id)).toMatchObject({
    signatures: [{ owner: author.safe }],
    context: { notes: [{ text: 'Grant 4' }] },
  })
})

describe('what comes with a parent lowers no warning', () => {
  test("the child's own grave risk is the co-owner's too, also for `shards inspect`", async () => {
    const { author, coOwner, child, keep, begin } = await family('none')
    const own = await begin(await keep([fn(child, 'enableModule(address)', stranger)]))
    const text = linkOf(author, own)
    await openShared(coOwner.engine, { text })
    const graves = await gravesOf(coOwner, own)
    expect(graves).toEqual(await gravesOf(author, own))
    expect(graves).not.toEqual([])
    const { risks } = await reviewProposal(await sourcesFor(chain.id, []), readLink(text))
    expect(risks.map(({ code }) => code)).toEqual(expect.arrayContaining(graves))
    expect(risks.map(({ code }) => code)).not.toContain('blind-hash')
  })

  test('an altered child in a file explains nothing, and does not keep the true one out', async () => {
    const { author, coOwner, keep, begin } = await family('none')
    const own = await begin(await keep())
    const file = JSON.parse(writeProposal(toShared(author.proposal(own))))
    const [real] = file.context.children
    file.context.children = [
      { ...real, transaction: { ...real.transaction, value: '1' } },
      { ...real, safe: stranger },
      { safe: real.safe, message: { types: 5 } },
      null,
    ]
    const text = JSON.stringify(file)
    await openShared(coOwner.engine, { text })
    expect([await gravesOf(coOwner, own), coOwner.proposal(own).context.children]).toEqual([
      ['blind-hash'],
      undefined,
    ])
    await openShared(coOwner.engine, { text: linkOf(author, own) })
    expect(await gravesOf(coOwner, own)).toEqual([])
  })

  test('an altered child on a server explains nothing, and the true one is fetched later', async () => {
    const { author, coOwner, ledger, keep, begin } = await family('gateway')
    const id = await keep()
    const own = await begin(id)
    const { fields } = ledger.transactions.get(author.proposal(id).hash)
    fields.value = 1n
    await read(coOwner)
    expect(await gravesOf(coOwner, own)).toEqual(['blind-hash'])
    fields.value = 10n ** 18n
    coOwner.engine.cache.invalidate(['child'])
    await read(coOwner)
    expect(await gravesOf(coOwner, own)).toEqual([])
  })
})

test('a child that came by link reaches the server only when the author says so, who is told at once', async () => {
  const { author, coOwner, child, ledger, begin } = await family('gateway')
  const office = await setUp(chain, { safe: child, held: [stranger] })
  await requestTransaction(office.engine, { safe: office.safeId, calls: payment })
  const id = await decide(office, { kind: 'share' })
  await openShared(author.engine, { text: linkOf(office, id) })
  const own = await begin(id)
  expect([reach(author, own), ledger.transactions.size]).toMatchObject([
    { step: 'child-not-shared', mayPost: true },
    1,
  ])
  await shareSignatures(author.engine, { id: own, release: true })
  await read(coOwner)
  expect([reach(author, own), await gravesOf(coOwner, own)]).toEqual([undefined, []])
})

test("no server takes a child's unsigned message, so the author is told to send the link, which holds it", async () => {
  const { author, coOwner, child, childId, begin } = await family('gateway')
  await connectSite(author.engine, { origin, safe: childId })
  const text = `bank.test wants you to sign in with your Ethereum account:\n${child}\n\nURI: https://bank.test`
  void author.call('personal_sign', [stringToHex(text), child])
  const own = await begin(await decide(author, { kind: 'keep' }))
  expect(reach(author, own)).toMatchObject({ step: 'child-not-shared', mayPost: false })
  await read(coOwner)
  expect(await gravesOf(coOwner, own)).toEqual(['blind-hash'])
  await openShared(coOwner.engine, { text: linkOf(author, own) })
  expect((await review(coOwner, own)).risks.map(({ title }) => title).join()).toMatch(
    /For .*asks you to sign in to bank\.test/,
  )
})

test("a grandparent's co-owner reads the transaction two Safes down", async () => {
  const { author, coOwner, child, childId, begin } = await family('gateway')
  const safe = await chain.createSafe({ owners: [child], threshold: 1 })
  const { id: grandchild } = await addSafe(author.engine, { chainId: chain.id, safe })
  await requestTransaction(author.engine, { safe: grandchild, calls: payment })
  await askParent(author.engine, {
    id: await decide(author, { kind: 'keep' }),
    parent: childId,
    how: 'approve',
  })
  const own = await begin(await decide(author, { kind: 'keep' }))
  await read(coOwner)
  expect([(await review(coOwner, own)).headline, await gravesOf(coOwner, own)]).toEqual([
    expect.stringContaining('Send 1 ETH'),
    [],
  ])
})

test("a parent is asked once, also when a co-owner's approval arrives during the review", async () => {
  const { author, coOwner, keep, begin } = await family('gateway')
  const id = await keep()
  await openShared(coOwner.engine, { text: linkOf(author, id) })
  const ask = (world, how: 'sign' | 'approve') => askParent(world.engine, { id, parent: world.safeId, how })
  expect(await ask(coOwner, 'approve')).toBe(await ask(coOwner, 'approve'))

  await begin(id)
  const refusal = 'Treasury already has an approval of this, at nonce 0'
  await expect(ask(author, 'approve')).rejects.toThrow(refusal)
  await expect(ask(author, 'sign')).rejects.toThrow(refusal)
  await read(coOwner)
  await expect(coOwner.approve('sign', {}, bob)).rejects.toThrow(refusal)
})

test("the child has the parent's signature as soon as the parent's queue is read", async () => {
  const version = '1.5.0'
  const { author, coOwner, keep, begin } = await family('gateway', { version }, { version })
  const id = await keep()
  const own = await begin(id, 'sign')
  await read(coOwner)
  await signProposal(coOwner.engine, { id: own, signer: coOwner.signer(bob) })
  await shareSignatures(coOwner.engine, { id: own })
  await read(author)
  expect(author.proposal(id).signatures).toMatchObject([{ owner: author.safe }])
})

test('a signature that no server takes is said to need its link, and is not promised for later', async () => {
  const { author, coOwner, keep, begin } = await family('gateway')
  const id = await keep()
  const own = await begin(id, 'sign')
  expect(author.proposal(own).sharing).toMatchObject({ isFinal: true })
  await openShared(coOwner.engine, { text: linkOf(author, own) })
  await signProposal(coOwner.engine, { id: own, signer: coOwner.signer(bob) })
  expect([reach(author, own), reach(coOwner, own)]).toEqual(
    Array(2).fill({ step: 'link-only', why: "Safe's servers take only text and typed data." }),
  )
  await openShared(author.engine, { text: linkOf(coOwner, own) })
  await shareSignatures(author.engine, { id })
  expect(reach(author, id)).toEqual({ step: 'link-only', why: "The gateway refuses a Safe's signature." })
})

describe('whoever asked the child', () => {
  const ask = ({ author, childId: safe }, reply: 'id' | 'outcome') =>
    askUser(
      author.engine,
      { id: 'asked', asker: { via: 'app', origin } },
      { kind: 'transaction', safe, calls: payment, reply },
    )

  test("gets the hash only once one of the parent's owners has signed", async () => {
    const world = await family('none')
    const { author } = world
    const asking = ask(world, 'id')
    const id = await decide(author, { kind: 'keep' })
    await askParent(author.engine, { id, parent: author.safeId, how: 'approve' })
    author.holder.around = ({ method }, proceed) =>
      method === 'eth_signTypedData_v4' ? Promise.reject(new Error('No.')) : proceed()
    await expect(author.approve()).rejects.toThrow()
    expect(author.engine.store.requests.get('asked')?.state.step).toBe('signed')
    author.holder.around = undefined
    await author.approve('sign', {}, alice)
    expect(await asking).toBe(author.proposal(id).hash)
  })

  test('has the parent followed, and is not told "rejected" while its approval may run', async () => {
    const world = await family('none')
    const { author, begin } = world
    const asking = ask(world, 'outcome').catch((error) => error)
    const id = await decide(author, { kind: 'keep' })
    await begin(id)
    expect(awaitedJobs(author.engine).map(({ about }) => about)).toContain(author.safeId)
    await discardProposal(author.engine, { id })
    expect((await asking).code).toBe(4900)
  })
})
