// What the queue says of sharing, and what a restore or a file may change in it.
import { describe, expect, test } from 'vitest'
import { readSomePages } from '../../lib/backends/pages'
import { draftSignable } from '../../lib/domain/draftSignable'
import { recommendedNonce, rivalsOf } from '../../lib/domain/proposals'
import { queuedOwnership } from '../../lib/domain/queuedOwnership'
import { foreseenRefusal, reachOf } from '../../lib/domain/reach'
import { writeProposal } from '../../lib/formats/proposal'
import { decodeCall } from '../../lib/safe/decode'
import { planOwnership } from '../../lib/safe/settings'
import { call } from '../../lib/safe/transactions'
import { localOf } from '../../lib/wallet/backends/backendsOf'
import { shareSignatures } from '../../lib/wallet/backends/shareSignatures'
import { syncQueue } from '../../lib/wallet/backends/syncQueue'
import { chainOf, safeOf } from '../../lib/wallet/engine'
import { discardProposal } from '../../lib/wallet/proposals/discardProposal'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { newProposal } from '../../lib/wallet/proposals/propose'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { pollSafes } from '../../lib/wallet/safes/pollSafe'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { disconnectSite } from '../../lib/wallet/sites/disconnectSite'
import { createBackup, restoreBackup } from '../../lib/wallet/treasury/backup'
import { deploySafe, planCreation } from '../../lib/wallet/treasury/createSafe'
import { createPlan, readPlan, removePlan, reviewStep } from '../../lib/wallet/treasury/plans'
import { previewRestore } from '../../lib/wallet/treasury/previewRestore'
import { look } from '../../lib/wallet/watch'
import { accounts, alice, bob } from '../../sandbox/chain'
import { executeOutside } from '../../sandbox/coOwner'
import { post } from '../../sandbox/http'
import { openEngine, origin, setUp, setUpTeam, until, useChain } from './harness'

const chain = useChain()
const to = accounts[5]
const sync = ({ engine, safeId }) => syncQueue(engine, { id: safeId })
const added = ({ engine, safeId }) => safeOf(engine, safeId)
const reach = (world, id) => reachOf(world.proposal(id), added(world).state, chainOf(world.engine, chain.id))
const nextNonce = (world) => recommendedNonce(world.engine.store.proposals.all(), added(world))
const fileOf = (proposal) =>
  writeProposal({ ...proposal, signatures: proposal.signatures.map(({ data }) => data) })

async function shared(world, calls = [call(to)], changes = {}) {
  const id = await world.propose(calls, changes)
  await shareSignatures(world.engine, { id })
  return id
}

describe.each(['gateway', 'service'])('a proposal that is deleted from the %s', (backend) => {
  async function deleted() {
    const team = await setUpTeam(chain, backend)
    const id = await shared(team.first)
    await sync(team.second)
    team.ledger.transactions.clear()
    return { ...team, id }
  }

  test('is withdrawn, frees its nonce, cannot be signed and can be discarded', async () => {
    const { second, ledger, id } = await deleted()
    expect(nextNonce(second)).toBe(1n)
    await sync(second)
    expect([reach(second, id), nextNonce(second)]).toEqual([{ step: 'withdrawn' }, 0n])
    await expect(signProposal(second.engine, { id, signer: second.signer(bob) })).rejects.toThrow('withdrawn')
    await sync(second)
    await discardProposal(second.engine, { id })
    expect([second.proposal(id), ledger.transactions.size]).toEqual([undefined, 0])
  })

  test('is not posted again by a signature, but only on request', async () => {
    const { second, ledger, id } = await deleted()
    await signProposal(second.engine, { id, signer: second.signer(bob) })
    await shareSignatures(second.engine, { id })
    expect([reach(second, id), ledger.transactions.size]).toEqual([{ step: 'withdrawn' }, 0])
    await shareSignatures(second.engine, { id, release: true })
    expect([...ledger.transactions.values()][0].confirmations).toHaveLength(2)
  })
})

test('a stale or dead listing withdraws nothing, and the dead one is named', async () => {
  const { first, gateway } = await setUpTeam(chain, 'gateway')
  await sync(first)
  const id = await shared(first)
  for (const mode of ['stale', 'down'] as const) {
    gateway.mode = mode
    await sync(first)
    expect(first.proposal(id).sharing.step).toBe('listed')
  }
  expect(first.engine.store.problems.get(`queue:${first.safeId}`).message).toContain('could not be read')
  gateway.mode = 'normal'
  await sync(first)
  expect(first.engine.store.problems.get(`queue:${first.safeId}`)).toBeUndefined()
})

test('a refusal with 422 is not tried again at each sync', async () => {
  const { first, gateway, ledger } = await setUpTeam(chain, 'gateway')
  ledger.blocked.add(alice)
  const id = await first.propose([call(to)])
  await shareSignatures(first.engine, { id })
  const before = gateway.exchanges.length
  await sync(first)
  expect(gateway.exchanges.slice(before).filter(({ method }) => method === 'POST')).toEqual([])
  expect(reach(first, id)).toEqual({ step: 'not-shared', why: '422: Unauthorized address', willRetry: false })
})

test('a signature is "sharing", then "not shared" in both browsers, until a co-owner has posted it', async () => {
  const { first, second, gateway } = await setUpTeam(chain, 'gateway')
  gateway.mode = 'down'
  const id = await first.propose([call(to)])
  expect(
    reachOf(
      { ...first.proposal(id), sharing: { step: 'unlisted' } },
      added(first).state,
      chainOf(first.engine, chain.id),
    ),
  ).toEqual({ step: 'sharing' })
  await shareSignatures(first.engine, { id })
  await openShared(second.engine, { text: fileOf(first.proposal(id)) })
  expect([reach(first, id).step, reach(second, id).step]).toEqual(['not-shared', 'not-shared'])
  gateway.mode = 'normal'
  await shareSignatures(second.engine, { id, release: true })
  await sync(first)
  expect([reach(first, id), reach(second, id)]).toEqual([undefined, undefined])
})

test('"service only" with no URL says that nothing is shared', async () => {
  const world = await setUp(chain, { chain: { backend: 'service', serviceUrl: undefined } })
  expect(reach(world, await shared(world))).toMatchObject({
    step: 'not-shared',
    why: expect.stringContaining('no URL'),
  })
})

test("a deployment's refusal by the gateway is foreseen", async () => {
  const { first } = await setUpTeam(chain, 'gateway')
  first.call('eth_sendTransaction', [{ data: '0x6000' }])
  const id = await first.approve()
  const { payload } = first.proposal(id)
  const action = decodeCall(payload.transaction, first.safe, added(first).state.libraries)
  expect(foreseenRefusal(chainOf(first.engine, chain.id), payload, action)).toContain('deploys a contract')
  await shareSignatures(first.engine, { id })
  expect(reach(first, id)).toMatchObject({ why: expect.stringContaining('Delegate call'), willRetry: false })
})

test('a payment and its rejection name each other', async () => {
  const world = await setUp(chain)
  const ids = [await world.propose([call(to)]), await world.propose([call(world.safe)], { nonce: 0n })]
  await world.propose([call(to)])
  const rivals = (id) => rivalsOf(world.engine.store.proposals.all(), added(world), world.proposal(id))
  expect(ids.map((id) => rivals(id).map((rival) => rival.id))).toEqual([[ids[1]], [ids[0]]])
})

test('an altered file takes no nonce until it is accepted, and then keeps its warning', async () => {
  const first = await setUp(chain)
  const second = await setUp(chain, { safe: first.safe })
  const text = fileOf(first.proposal(await first.propose([call(to, '0x', 77n)]))).replace('"77"', '"7700"')
  const { warnings } = await openShared(second.engine, { text, onlyIfClean: true })
  expect([warnings.length, nextNonce(second)]).toEqual([1, 0n])
  const { id } = await openShared(second.engine, { text })
  expect(second.proposal(id).context.warnings).toEqual(warnings)
})

test('node-only history fills the hole that late logs left, with the right nonces', async () => {
  const world = await setUp(chain)
  const history = async () => {
    await syncSafe(world.engine, { id: world.safeId })
    const { items } = await localOf(world.engine, chain.id).history(added(world), { filter: 'multisig' })
    return items.map(({ txHash, nonce }) => [txHash, nonce])
  }
  const first = await executeOutside(chain, world.safe, { to })
  await chain.client.mine({ blocks: 40 })
  const late = await executeOutside(chain, world.safe, { to })
  world.node.intercept = async (asked) => {
    if (asked.method !== 'eth_getLogs') return undefined
    const { result }: any = await post(chain.url, asked)
    return { result: result.filter(({ transactionHash }) => transactionHash !== late.transactionHash) }
  }
  expect(await history()).toHaveLength(1)
  world.node.intercept = undefined
  expect(await history()).toEqual([
    [late.transactionHash, 1n],
    [first.transactionHash, 0n],
  ])
})

test("the service's queue is read first for the Safe that has waited longest", async () => {
  const { first, service } = await setUpTeam(chain, 'service')
  await sync(first)
  const other = await addSafe(first.engine, { chainId: chain.id, safe: await chain.createSafe() })
  const engine = await openEngine(...first.storage)
  const before = service.exchanges.length
  await pollSafes(engine, engine.store.safes.all())
  expect(JSON.stringify(service.exchanges[before])).toContain(other.safe)
})

test('a queue past ten pages says that it is cut, and a failure on a later page keeps the earlier ones', async () => {
  const page = async (cursor = '0') => ({ items: [cursor], cursor: String(Number(cursor) + 1) })
  expect(await readSomePages(page)).toMatchObject({
    items: { length: 10 },
    cut: expect.stringContaining('10 pages'),
  })
  const limited = (cursor) => (cursor === '2' ? Promise.reject(new Error('429')) : page(cursor))
  expect(await readSomePages(limited)).toMatchObject({ items: ['0', '1'], cut: '429' })
})

test('a change of owners is planned on top of those that are queued, as the contract then has them', async () => {
  const world = await setUp(chain)
  const planned = () => queuedOwnership(world.engine.store.proposals.all(), added(world))
  const swap = (old, next) => {
    const { ownership } = planned()
    const owners = ownership.owners.map((owner) => (owner === old ? next : owner))
    return planOwnership(world.safe, ownership, { ...ownership, owners })
  }
  const { owners } = added(world).state
  // The second swap names the first one's owner as its neighbour.
  const ids = [
    await world.propose(swap(owners[1], accounts[6])),
    await world.propose(swap(owners[2], accounts[7])),
  ]
  await executeOutside(chain, world.safe, world.proposal(ids[0]).payload.transaction)
  await executeOutside(chain, world.safe, world.proposal(ids[1]).payload.transaction, [owners[0], owners[2]])
  expect(await chain.readSafe(world.safe, 'getOwners')).toEqual([owners[0], accounts[6], accounts[7]])
  await world.engine.store.proposals.put(
    newProposal(
      draftSignable(added(world), { kind: 'transaction', calls: [call(to)] } as any, { nonce: 1n }),
    ),
  )
  expect(planned().undecidedAt).toBe(1n)
})

test('a plan that is no longer followed leaves no step in review', async () => {
  const { engine, safeId: safe } = await setUp(chain)
  const id = await createPlan(engine, { title: 'Payout', steps: [{ safe, calls: [call(to)] }] })
  const request = await reviewStep(engine, { id, index: 0 })
  await removePlan(engine, { id })
  expect(engine.store.requests.get(request).state.step).toBe('failed')
})

test('a Safe is deployed once, and is added with no page open', async () => {
  const { engine, signer, holder } = await setUp(chain)
  const creation = await planCreation(engine, {
    chainIds: [chain.id],
    salt: 77n,
    owners: [alice],
    threshold: 1,
  })
  const deploy = () =>
    deploySafe(engine, { ...creation, chainId: chain.id, signer: signer(), name: 'Grants' })
  const tries = await Promise.allSettled([deploy(), deploy()])
  expect([tries[1].status, holder.count('eth_sendTransaction')]).toEqual(['rejected', 1])
  const safe = await until(
    async () => (await look(engine), engine.store.safes.get(`${chain.id}:${creation.address}`)),
  )
  expect(safe.name).toBe('Grants')
})

describe('a restore', () => {
  test('brings back neither a revoked site nor a discarded payment', async () => {
    const world = await setUp(chain)
    const id = await world.propose([call(to)])
    const text = await createBackup(world.engine)
    await disconnectSite(world.engine, { origin })
    await discardProposal(world.engine, { id })
    await restoreBackup(world.engine, { text })
    expect([await world.call('eth_accounts'), world.proposal(id)]).toEqual([[], undefined])
  })

  test('into another browser posts nothing, and offers no step of a plan as unpaid', async () => {
    const { first, second, gateway, ledger } = await setUpTeam(chain, 'gateway')
    gateway.mode = 'down'
    await shared(first)
    const plan = await createPlan(first.engine, {
      title: 'Payout',
      steps: [{ safe: first.safeId, calls: [call(to)] }],
    })
    await restoreBackup(second.engine, { text: await createBackup(first.engine) })
    gateway.mode = 'normal'
    await sync(second)
    expect(ledger.transactions.size).toBe(0)
    await expect(reviewStep(second.engine, { id: plan, index: 0 })).rejects.toThrow('cannot tell')
  })

  test('keeps a step paid that was paid after the backup', async () => {
    const world = await setUp(chain, { threshold: 1 })
    const id = await createPlan(world.engine, {
      title: 'Payout',
      steps: [{ safe: world.safeId, calls: [call(to)] }],
    })
    const text = await createBackup(world.engine)
    await reviewStep(world.engine, { id, index: 0 })
    await chain.mined(world.proposal(await world.approve('execute')).status.hash)
    await syncSafe(world.engine, { id: world.safeId })
    await restoreBackup(world.engine, { text })
    expect((await readPlan(world.engine, { id })).steps[0].standing).toBe('paid')
  })

  test('finds the execution of a proposal that was open in the backup, however long ago', async () => {
    const world = await setUp(chain)
    const id = await world.propose([call(to)])
    const text = await createBackup(world.engine)
    await removeSafe(world.engine, { id: world.safeId })
    const { transactionHash } = await executeOutside(chain, world.safe, { to })
    await chain.client.mine({ blocks: 140 })
    await addSafe(world.engine, { chainId: chain.id, safe: world.safe })
    await restoreBackup(world.engine, { text })
    await syncSafe(world.engine, { id: world.safeId })
    expect(world.proposal(id).status).toMatchObject({ step: 'executed', hash: transactionHash })
  })

  test('first says which nodes, signer page and sites it changes, and shows no key', async () => {
    const world = await setUp(chain)
    await saveSettings(world.engine, { signerPage: 'https://signer.test/secret' })
    const fresh = await openEngine()
    const preview = await previewRestore(fresh, { text: await createBackup(world.engine) })
    expect(preview.changes).toEqual(
      expect.arrayContaining([
        { what: 'Signer page', from: 'example.com', to: 'signer.test' },
        { what: 'Nodes for Sandbox', from: 'none', to: new URL(world.node.url).host },
        { what: `The site ${origin}`, from: 'not connected', to: 'connected' },
      ]),
    )
    expect([preview.added.safes, fresh.store.safes.all()]).toEqual([1, []])
  })
})
