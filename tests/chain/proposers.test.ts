import { stringToHex } from 'viem'
import { describe, expect, test } from 'vitest'
import { delegateOf, proposerOf } from '../../lib/domain/proposals'
import { reachOf } from '../../lib/domain/reach'
import { toShared } from '../../lib/domain/toShared'
import { writeLink } from '../../lib/formats/link'
import { call } from '../../lib/safe/transactions'
import { addDelegate, removeDelegate } from '../../lib/wallet/backends/delegates'
import { outdateQueries, runQuery } from '../../lib/wallet/backends/queries'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { chainOf, safeOf } from '../../lib/wallet/engine'
import { discardProposal } from '../../lib/wallet/proposals/discardProposal'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { askUser, requestTransaction } from '../../lib/wallet/requests/askUser'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { cancelExchange } from '../../lib/wallet/signers/exchange'
import { accounts, alice, bob, carol, stranger } from '../../sandbox/chain'
import { executeOutside, keyOf } from '../../sandbox/coOwner'
import { decide } from '../support/decide'
import { safeKits } from '../support/safeKits'
import { origin, setUp, setUpTeam, until, useChain } from './harness'
import { fn } from './thefts/calls'

const chain = useChain()
const [clerk, to] = [accounts[4], accounts[5]]
const calls = [call(to, '0x', 1n)]

const add = (world, delegate = clerk, label = 'Clerk', account = alice) =>
  addDelegate(world.engine, { safe: world.safeId, delegate, label, signer: world.signer(account) })

async function delegatesOf({ engine, safeId: safe }) {
  outdateQueries(engine)
  return (await runQuery(engine, { name: 'delegates', input: { safe } })).data
}

const reach = ({ engine, safeId, proposal }, id: string) =>
  reachOf(proposal(id), safeOf(engine, safeId).state, chainOf(engine, chain.id))

const asClerk = (world, note?: string) =>
  decide(world, { kind: 'sign', signer: world.signer(clerk), asDelegate: true }, note)

async function withClerk(backend: string) {
  const team = await setUpTeam(chain, backend)
  const { first, gateway, service } = team
  await add(first)
  const office = await setUp(chain, {
    safe: first.safe,
    held: [clerk],
    chain: { backend, serviceUrl: `${service.url}/api` },
    settings: { gatewayUrl: gateway.url },
  })
  return { ...team, office }
}

const fromApp = ({ engine, safeId: safe }, id = 'asked') =>
  askUser(engine, { id, asker: { via: 'app', origin } }, { kind: 'transaction', safe, calls, reply: 'id' })

describe.each(['gateway', 'service'])('through the %s', (backend) => {
  test("a delegate proposes for a dapp, counts as no owner, and two owners' signatures pay it", async () => {
    const { first, office, ledger } = await withClerk(backend)
    const paying = office.call('eth_sendTransaction', [{ from: office.safe, to, value: '0x1' }])
    const id = await asClerk(office, 'Invoice 17')
    await shareSignatures(office.engine, { id })
    expect([office.proposal(id).signatures, reach(office, id)]).toEqual([[], undefined])
    expect(ledger.transactions.get(office.proposal(id).hash)).toMatchObject({
      confirmations: [],
      delegate: clerk,
    })

    await syncQueue(first.engine, { id: first.safeId })
    await signProposal(first.engine, { id, signer: first.signer(alice) })
    const proposal = first.proposal(id)
    expect([delegateOf(proposal), proposerOf(proposal)]).toEqual([clerk, undefined])
    expect(proposal.context).toMatchObject({ site: { origin }, notes: [{ text: 'Invoice 17' }] })
    await executeProposals(first.engine, { ids: [id], signer: first.signer(bob) })
    await until(() => chain.readSafe(first.safe, 'nonce'))
    await syncSafe(office.engine, { id: office.safeId })
    expect((await chain.client.getTransactionReceipt({ hash: await paying })).status).toBe('success')
  })

  test('only its owner or the delegate itself removes a delegate, which then reaches no wallet', async () => {
    const { first, office } = await withClerk(backend)
    await add(first, stranger, 'Bot', bob)
    const [entry, other] = await delegatesOf(first)
    expect(entry).toEqual({ safe: first.safe, delegate: clerk, delegator: alice, label: 'Clerk' })
    const remove = (world, entry, account) =>
      removeDelegate(world.engine, { safe: world.safeId, entry, signer: world.signer(account) })
    await expect(remove(first, entry, bob)).rejects.toThrow(`Only ${alice}, who added this delegate`)
    await remove(first, other, bob)
    await remove(office, entry, clerk)
    await expect(remove(first, entry, alice)).rejects.toThrow('no such delegate')
    expect(await delegatesOf(first)).toEqual([])

    await requestTransaction(office.engine, { safe: office.safeId, calls })
    office.holder.around = () => Promise.reject(new Error('The wallet was asked.'))
    await expect(asClerk(office)).rejects.toThrow('is not a delegate of this Safe')
    expect(office.engine.store.proposals.all()).toEqual([])
  })
})

test('api-kit reads the note and the delegate that Shards wrote, and the reverse', async () => {
  const { first, office, service } = await withClerk('gateway')
  const { safe: safeAddress } = first
  const { kit, api } = await safeKits(chain, service.url, safeAddress, stranger)
  await requestTransaction(office.engine, { safe: office.safeId, calls })
  await shareSignatures(office.engine, { id: await asClerk(office, 'Rent for March') })
  expect((await api.getSafeDelegates({ safeAddress })).results).toMatchObject([
    { safe: safeAddress, delegate: clerk, delegator: alice, label: 'Clerk' },
  ])
  const [ours] = (await api.getPendingTransactions(safeAddress)).results
  expect(ours).toMatchObject({ proposer: alice, proposedByDelegate: clerk, confirmations: [] })
  expect(JSON.parse(ours.origin).note).toBe('Rent for March')

  const pair = { delegateAddress: stranger, delegatorAddress: bob, signer: keyOf(bob) }
  await api.addSafeDelegate({ ...pair, safeAddress, label: 'Bot' })
  const theirs = await kit.createTransaction({
    transactions: [{ to, value: '2', data: '0x' }],
    options: { nonce: 1 },
  })
  const safeTxHash = await kit.getTransactionHash(theirs)
  await api.proposeTransaction({
    ...{ safeAddress, safeTxHash, safeTransactionData: theirs.data, senderAddress: stranger },
    senderSignature: (await kit.signHash(safeTxHash)).data,
    origin: JSON.stringify({ note: 'R&D grant' }),
  })
  await syncQueue(first.engine, { id: first.safeId })
  expect(first.proposal(`${chain.id}:${safeTxHash}`)).toMatchObject({
    signatures: [],
    context: { delegate: stranger, notes: [{ text: 'R&D grant', source: 'backend' }] },
  })
  const [entry, bot] = await delegatesOf(first)
  expect(bot).toEqual({ safe: safeAddress, delegate: stranger, delegator: bob, label: 'Bot' })

  await api.removeSafeDelegate(pair)
  expect(await delegatesOf(first)).toEqual([entry])
  await removeDelegate(first.engine, { safe: first.safeId, entry, signer: first.signer() })
  expect((await api.getSafeDelegates({ safeAddress })).results).toEqual([])
})

test("the list has a delegate for all of an owner's Safes, and none that has lapsed or whose owner has left", async () => {
  const { first, ledger } = await setUpTeam(chain, 'service')
  const { safe } = first
  const everywhere = { delegate: clerk, delegator: bob, label: 'Everywhere' }
  ledger.delegates.all.push(
    { ...everywhere, safe: null },
    { safe, delegate: stranger, delegator: alice, label: 'Lapsed', expiryDate: '2020-01-01T00:00:00Z' },
    { safe: to, delegate: stranger, delegator: alice, label: 'Of another Safe' },
    { safe, delegate: stranger, delegator: carol, label: 'Orphan' },
  )
  await executeOutside(chain, safe, fn(safe, 'removeOwner(address,address,uint256)', bob, carol, 2n))
  await syncSafe(first.engine, { id: first.safeId })
  expect(await delegatesOf(first)).toEqual([everywhere])
})

test('a delegate is refused with the cause, and one that was cancelled is not added', async () => {
  const { first, ledger } = await setUpTeam(chain, 'gateway')
  await expect(add(first, clerk, ' ')).rejects.toThrow('1 to 50 characters')
  await expect(add(first, clerk, 'x'.repeat(51))).rejects.toThrow('1 to 50 characters')
  await expect(add(first, bob)).rejects.toThrow('This is an owner')
  await expect(add(first, first.safe)).rejects.toThrow('this address has none')
  await expect(add(first, clerk, 'Clerk', stranger)).rejects.toThrow('is not an owner')
  await expect(add(await setUp(chain))).rejects.toThrow('Delegates are kept by a server')
  first.holder.around = async ({ method }, proceed) => {
    if (method === 'eth_signTypedData_v4')
      await cancelExchange(first.engine, { about: `delegates ${first.safeId}` })
    return proceed()
  }
  await expect(add(first)).rejects.toMatchObject({ kind: 'rejected' })
  expect(ledger.delegates.all).toEqual([])
})

test("a delegate's proposal outlasts an outage, answers an app, and is never a message", async () => {
  const { office, gateway, ledger } = await withClerk('gateway')
  await delegatesOf(office)
  gateway.mode = 'down'
  const asking = fromApp(office)
  const id = await asClerk(office)
  expect(await asking).toBe(office.proposal(id).hash)
  await shareSignatures(office.engine, { id })
  expect(reach(office, id)).toMatchObject({ step: 'not-shared', willRetry: true })
  expect(toShared(office.proposal(id)).signatures).toEqual([])
  gateway.mode = 'normal'
  await syncQueue(office.engine, { id: office.safeId })
  expect([reach(office, id), ledger.transactions.size]).toEqual([undefined, 1])

  void office.call('personal_sign', [stringToHex('Hello'), office.safe])
  await expect(asClerk(office)).rejects.toThrow('take a message only from an owner')
})

describe('anyone shares a proposal unsigned', () => {
  async function prepared() {
    const owners = await setUp(chain)
    const office = await setUp(chain, { safe: owners.safe, held: [clerk] })
    const asking = fromApp(office).catch((error) => error)
    return { owners, office, asking, id: await decide(office, { kind: 'share' }, 'Invoice 17') }
  }

  test('and its app gets the hash only once a signature has come back', async () => {
    const { owners, office, asking, id } = await prepared()
    expect([reach(office, id), office.engine.store.requests.get('asked')?.state.step]).toEqual([
      { step: 'unsigned' },
      'signed',
    ])
    await openShared(owners.engine, { text: writeLink(toShared(office.proposal(id))) })
    expect(owners.proposal(id).context.notes).toEqual([{ text: 'Invoice 17', source: 'file' }])
    await signProposal(owners.engine, { id, signer: owners.signer() })
    await openShared(office.engine, { text: writeLink(toShared(owners.proposal(id))) })
    expect([await asking, reach(office, id)]).toEqual([office.proposal(id).hash, undefined])
  })

  test('and its app gets no hash when another transaction takes the nonce', async () => {
    const { office, asking } = await prepared()
    await executeOutside(chain, office.safe, { to, value: 2n })
    await syncSafe(office.engine, { id: office.safeId })
    expect((await asking).message).toMatch(/replaced/i)
  })

  test('and its app is not told "rejected" when it is discarded, since owners may hold the link', async () => {
    const { office, asking, id } = await prepared()
    await discardProposal(office.engine, { id })
    expect((await asking).code).toBe(4900)
  })
})
