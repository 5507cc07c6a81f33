import { getAddress, numberToHex } from 'viem'
import { describe, expect, test } from 'vitest'
import { builtInChains } from '../../lib/core/chains'
import { parseJson } from '../../lib/core/json'
import { readProposal, writeProposal } from '../../lib/formats/proposal'
import { encodeSnapshot } from '../../lib/protocol/screen'
import { call } from '../../lib/safe/transactions'
import { readNames, saveContacts } from '../../lib/wallet/contacts'
import { chainsOf, settingsOf } from '../../lib/wallet/engine'
import { resolveRecipient } from '../../lib/wallet/names'
import { discardProposal } from '../../lib/wallet/proposals/discardProposal'
import { executeProposals } from '../../lib/wallet/proposals/executeProposals'
import { openShared } from '../../lib/wallet/proposals/openShared'
import { signProposal } from '../../lib/wallet/proposals/signProposal'
import { rejectOpenRequests } from '../../lib/wallet/requests/rejectRequests'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { syncSafe } from '../../lib/wallet/safes/syncSafe'
import { saveSettings } from '../../lib/wallet/settings/saveSettings'
import { isUntidy, tidyStore } from '../../lib/wallet/tidyStore'
import { createBackup, restoreBackup } from '../../lib/wallet/treasury/backup'
import { createPlan, readOpenPlans, readPlan, reviewStep } from '../../lib/wallet/treasury/plans'
import { checkSafe } from '../../lib/wallet/watchdog/checkSafe'
import { alice, bob, stranger } from '../../sandbox/chain'
import { memoryArea } from '../support/memoryArea'
import { openEngine, setUp, until, useChain } from './harness'

const chain = useChain()
const full = () => Promise.reject(new Error('QUOTA_BYTES quota exceeded'))
const contacts = (first: number, length: number) =>
  Array.from({ length }, (_, index) => ({
    chainId: chain.id,
    address: getAddress(numberToHex(first + index, { size: 20 })),
    name: `Name ${first + index}`,
  }))

/** A new worker on a copy of the storage, after `damage` has been done to it. */
function wake({ storage: [local, session, , archive] }, damage = (_items) => {}) {
  const copy = memoryArea(local.items)
  damage(copy.items)
  return openEngine(copy, memoryArea(session.items), new Map(), archive)
}

/** What a new worker would find, had the old one been killed before each write of `work`, or after the last. */
async function atEveryWrite(world, work: () => Promise<unknown>) {
  const [local, session] = world.storage
  const copies = []
  const copy = () => void copies.push([memoryArea(local.items), memoryArea(session.items)])
  local.beforeWrite = session.beforeWrite = copy
  await work()
  copy()
  return Promise.all(copies.map(async (areas) => (await openEngine(...areas)).store))
}

async function withPlan() {
  const world = await setUp(chain, { threshold: 1 })
  const plan = await createPlan(world.engine, {
    title: 'Payroll',
    steps: [{ safe: world.safeId, calls: [call(stranger, '0x', 1n)] }],
  })
  await reviewStep(world.engine, { id: plan, index: 0 })
  return { ...world, plan }
}

/** Executes a plan's step, and mines until that is final. */
async function withPaidPlan() {
  const world = await withPlan()
  const id = await world.approve('execute')
  await until(() => chain.readSafe(world.safe, 'nonce'))
  await syncSafe(world.engine, { id: world.safeId })
  await world.engine.store.proposals.patch(id, ({ status }) => ({ status: { ...status, final: true } }))
  return { ...world, id }
}

describe('a worker killed at any write leaves all or none of', () => {
  test("a proposal, with its request and its plan's step", async () => {
    const world = await withPlan()
    const stores = await atEveryWrite(world, () => world.approve())
    const states = stores.map(({ requests, proposals, plans }) =>
      [
        requests.all()[0].state.step,
        proposals.all().map(({ signatures }) => signatures.length),
        'proposal' in plans.all()[0].steps[0],
      ].join(),
    )
    expect([...new Set(states)]).toEqual(['review,,false', 'signing,0,true', 'done,1,true'])
  })

  test('a batch execution', async () => {
    const world = await setUp(chain, { threshold: 1 })
    const ids = [
      await world.propose([call(alice)]),
      await world.propose([call(bob)]),
      await world.propose([call(stranger)]),
    ]
    const stores = await atEveryWrite(world, () =>
      executeProposals(world.engine, { ids, signer: world.signer() }),
    )
    const states = stores.map(({ proposals, transactions }) =>
      [...ids.map((id) => proposals.get(id).status.step), transactions.all().length].join(),
    )
    expect([...new Set(states)]).toEqual([
      'open,open,open,0',
      'sending,sending,sending,0',
      'sent,sent,sent,1',
    ])
  })

  test('a restore', async () => {
    const world = await withPaidPlan()
    await saveContacts(world.engine, { entries: contacts(1, 3) })
    const text = await createBackup(world.engine)
    const storage = [memoryArea(), memoryArea()] as const
    const fresh = await openEngine(...storage)
    const stores = await atEveryWrite({ storage }, () => restoreBackup(fresh, { text }))
    const states = stores.map((store) =>
      ['settings', 'safes', 'proposals', 'contacts', 'plans'].map((name) => store[name].all().length).join(),
    )
    expect([...new Set(states)]).toEqual(['0,0,0,0,0', '1,1,1,1,1'])
  })

  test("a Safe's removal", async () => {
    const world = await setUp(chain)
    await world.propose([call(alice)])
    const stores = await atEveryWrite(world, () => removeSafe(world.engine, { id: world.safeId }))
    const states = stores.map(({ safes, proposals, sites }) =>
      [safes.all().length, proposals.all().length, 'safe' in sites.all()[0]].join(),
    )
    expect([...new Set(states)]).toEqual(['1,1,true', '0,0,false'])
  })
})

describe('finished work', () => {
  async function archived() {
    const world = await withPaidPlan()
    await saveContacts(world.engine, { entries: contacts(1, 600) })
    await world.engine.store.commit(({ requests }) =>
      requests.all().map(({ id }) => requests.patch(id, ({ state }) => ({ state: { ...state, at: 0 } }))),
    )
    await checkSafe(world.engine, world.safeId)
    await tidyStore(world.engine)
    return world
  }

  test('is neither loaded at a wake nor sent to a screen, and is still found', async () => {
    const world = await archived()
    const engine = await wake(world)
    expect(
      Object.keys(world.storage[0].items).filter((key) => /^(proposals|plans|contacts|requests)/.test(key)),
    ).toEqual([])
    expect([isUntidy(engine), encodeSnapshot(engine.store.snapshot()).includes(world.id.slice(-64))]).toEqual(
      [false, false],
    )
    expect((await readPlan(engine, { id: world.plan })).steps).toMatchObject([{ standing: 'paid' }])
    await expect(reviewStep(engine, { id: world.plan, index: 0 })).rejects.toThrow('already been proposed')
    const [{ address }] = contacts(600, 1)
    expect(await readNames(engine, { chainId: chain.id, addresses: [address, alice] })).toEqual({
      [address]: 'Name 600',
    })
    expect(await resolveRecipient(engine, { chainId: chain.id, text: 'name 600' })).toBe(address)
  })

  test('is in a backup, and goes with its Safe', async () => {
    const world = await archived()
    const { tables } = JSON.parse(await createBackup(world.engine))
    expect([
      tables.proposals.length,
      tables.plans.length,
      Object.keys(tables.contacts[0].names).length,
    ]).toEqual([1, 1, 600])
    await removeSafe(world.engine, { id: world.safeId })
    expect(await (await wake(world)).store.proposals.list()).toEqual([])
  })

  test('that is damaged in the archive is set aside, and its step is not offered again', async () => {
    const world = await archived()
    const archive = world.storage[3]
    const entry: any = await archive.get(`proposals/${world.id}`)
    await archive.put([{ ...entry, item: { ...entry.item, status: 7 } }])
    await expect(reviewStep(world.engine, { id: world.plan, index: 0 })).rejects.toThrow(
      'cannot tell whether this step was paid',
    )
    await until(() => world.engine.store.problems.get('storage'))
    expect(Object.values(world.engine.store.unreadable())).toMatchObject([{ id: world.id }])
  })

  test('that is an address book with one bad name keeps the others', async () => {
    const { engine, storage } = await setUp(chain)
    await storage[3].put([
      {
        key: 'contacts/1',
        table: 'contacts',
        group: '',
        order: 1,
        item: { id: 1, names: { [stranger]: 'Payroll', [bob]: 5 } },
      },
    ])
    expect((await engine.store.contacts.find(1)).names).toEqual({ [stranger]: 'Payroll' })
    await until(() => engine.store.problems.get('storage'))
    await tidyStore(engine)
    expect((await (await openEngine(...storage)).store.contacts.find(1)).names).toEqual({
      [stranger]: 'Payroll',
    })
  })
})

describe('requests', () => {
  const addChain = (world, from: string, index: number, path: string) =>
    world.call(
      'wallet_addEthereumChain',
      [{ chainId: numberToHex(900 + index), chainName: 'X', rpcUrls: [`https://node.test/${path}`] }],
      from,
    )

  test('from a page that nobody connected cannot be long, and stop no other site', async () => {
    const world = await setUp(chain)
    expect(await addChain(world, 'https://spam.test', 0, 'a'.repeat(900_000))).toMatchObject({ code: -32005 })
    for (let index = 0; index < 25; index++) addChain(world, 'https://spam.test', index, 'a'.repeat(1900))
    await until(() => world.engine.store.requests.all().length === 20)
    world.call('eth_sendTransaction', [{ to: stranger }])
    await until(() => world.engine.store.requests.all().length === 21)
    expect(JSON.stringify(world.storage[1].items).length, 'none takes room in the session area').toBeLessThan(
      1000,
    )
  })

  test('of a connected site have room of their own, which its answered ones give up', async () => {
    const world = await setUp(chain)
    const send = () =>
      world.call('eth_sendTransaction', [{ to: stranger, data: `0x${'ab'.repeat(450_000)}` }])
    const first = Array.from({ length: 4 }, send)
    expect(await send()).toMatchObject({
      code: -32005,
      message: expect.stringContaining('4,000,000 characters'),
    })
    await rejectOpenRequests(world.engine, {})
    expect(await Promise.all(first)).toMatchObject(Array(4).fill({ code: 4001 }))
    send()
    await world.nextRequest()
    expect(world.engine.store.requests.all()).toHaveLength(4)
  })

  test('can be rejected while storage refuses every write', async () => {
    const world = await setUp(chain)
    const asking = world.call('eth_sendTransaction', [{ to: stranger }])
    await world.nextRequest()
    world.storage[0].beforeWrite = world.storage[1].beforeWrite = full
    await rejectOpenRequests(world.engine, {})
    expect(await asking).toMatchObject({ code: 4001 })
  })

  test('end with the browser, though they lie on the disk', async () => {
    const world = await setUp(chain)
    world.call('eth_sendTransaction', [{ to: stranger }])
    await world.nextRequest()
    expect((await wake(world)).store.requests.all()).toHaveLength(1)
    const local = memoryArea(world.storage[0].items)
    expect((await openEngine(local)).store.requests.all()).toEqual([])
    expect(Object.keys(local.items).filter((key) => key.startsWith('requests/'))).toEqual([])
  })
})

test('a signature that storage refuses is kept through a restart of the worker, and stored when it can be', async () => {
  const world = await setUp(chain)
  const [local] = world.storage
  const signing = world.holder.hold('eth_signTypedData_v4')
  const proposing = world.propose([call(stranger)])
  await signing.arrived
  local.beforeWrite = full
  signing.release()
  const id = await proposing
  expect([local.items[`proposals/${id}`], world.engine.store.unsaved.all()]).toMatchObject([
    { signatures: [] },
    [{}],
  ])
  expect((await wake(world)).store.proposals.get(id).signatures).toMatchObject([{ owner: alice }])

  local.beforeWrite = undefined
  await tidyStore(world.engine)
  expect([local.items[`proposals/${id}`], world.engine.store.unsaved.all()]).toMatchObject([
    { signatures: [{ owner: alice }] },
    [],
  ])
})

describe('what Shards exports it reads again:', () => {
  const nested = (depth: number) => ({
    types: { Deep: [{ name: 'list', type: `uint8${'[]'.repeat(depth)}` }] },
    primaryType: 'Deep',
    domain: { name: 'Deep' },
    message: { list: JSON.parse(`${'['.repeat(depth)}1${']'.repeat(depth)}`) },
  })

  test.each([25, 29])('typed data with lists %i deep, in a backup and in a file', async (depth) => {
    const world = await setUp(chain)
    world.call('eth_signTypedData_v4', [world.safe, JSON.stringify(nested(depth))])
    const proposal = world.proposal(await world.approve())
    const fresh = await openEngine()
    await restoreBackup(fresh, { text: await createBackup(world.engine) })
    expect(fresh.store.proposals.get(proposal.id)).toEqual({ ...proposal, sharing: { step: 'held' } })
    expect(readProposal(parseJson(writeProposal({ ...proposal, signatures: [] }))).payload).toEqual(
      proposal.payload,
    )
  })

  test('so typed data that no file could hold is refused before anyone signs', async () => {
    const world = await setUp(chain)
    const refusal = await world.call('eth_signTypedData_v4', [world.safe, JSON.stringify(nested(30))])
    expect(refusal.message).toContain('32 levels')
  })

  test('and a restore that would pass the limit of contacts changes nothing', async () => {
    const [first, second] = [await openEngine(), await openEngine()]
    await saveContacts(first, { entries: contacts(1, 30_000) })
    await saveContacts(second, { entries: contacts(40_000, 30_000) })
    await expect(restoreBackup(second, { text: await createBackup(first) })).rejects.toThrow(
      'at most 50000 entries',
    )
    expect(Object.keys(second.store.contacts.get(chain.id).names)).toHaveLength(30_000)
  })

  test('while a book that is already past it restores whole, and can shrink', async () => {
    const [first, second] = [await openEngine(), await openEngine()]
    const entries = contacts(1, 50_002)
    await first.store.contacts.put({
      id: chain.id,
      names: Object.fromEntries(entries.map(({ address, name }) => [address, name])),
    })
    await restoreBackup(second, { text: await createBackup(first) })
    await saveContacts(second, { entries: [{ ...entries[0], name: '' }] })
    expect(Object.keys(second.store.contacts.get(chain.id).names)).toHaveLength(50_001)
  })
})

describe('a damaged row fails safe:', () => {
  const publicHosts = /publicnode|reth\.rs|alchemy|safe\.global|example\.com|walletconnect\.org/

  test.each(['rpcUrls', 'enabled', 'name', 'id', 'backend'])(
    'a private network with a bad %s stays off, with no public node',
    async (field) => {
      const world = await setUp(chain)
      const { keyedRpcUrl: _keyed, serviceUrl: _service, ...ethereum } = builtInChains[0]
      await world.engine.store.chains.put({
        ...ethereum,
        rpcUrls: ['http://127.0.0.1:9'],
        enabled: false,
        backend: 'none',
      })
      for (const value of [null, { bad: true }, 5]) {
        const engine = await wake(world, (items) => Object.assign(items['chains/1'], { [field]: value }))
        const saved = chainsOf(engine).find(({ id }) => id === 1)
        expect([saved.enabled, saved.backend, publicHosts.test(JSON.stringify(saved))]).toEqual([
          false,
          'none',
          false,
        ])
        expect(engine.store.problems.get('storage').message).toContain('chains/1')
      }
    },
  )

  test.each(['theme', 'gatewayUrl', 'signerPage'])(
    'a bad %s resets no setting to a public host',
    async (field) => {
      const world = await setUp(chain)
      const own = {
        gatewayUrl: 'http://127.0.0.1:9/',
        signerPage: 'http://127.0.0.1:8/',
        relayUrl: 'ws://127.0.0.1:7',
        nodeKey: 'k',
      }
      await saveSettings(world.engine, own)
      const settings = settingsOf(
        await wake(world, (items) => Object.assign(items['settings/settings'], { [field]: 5 })),
      )
      expect(JSON.stringify(settings)).not.toMatch(publicHosts)
      expect(settings).toMatchObject(
        Object.fromEntries(Object.entries(own).filter(([name]) => name !== field)),
      )
    },
  )

  test('a paid step is not offered again without the word of its user', async () => {
    const world = await withPaidPlan()
    const engine = await wake(world, (items) =>
      Object.assign(items[`proposals/${world.id}`], { createdAt: 'x' }),
    )
    expect(await readOpenPlans(engine)).toMatchObject([{ steps: [{ standing: 'unknown' }] }])
    await expect(reviewStep(engine, { id: world.plan, index: 0 })).rejects.toThrow(
      'cannot tell whether this step was paid',
    )
    await reviewStep(engine, { id: world.plan, index: 0, isCheckedUnpaid: true })
  })

  test.each([
    ['keep', 'unpaid'],
    ['sign', 'unknown'],
  ] as const)('and a step that is discarded after "%s" is %s', async (action, standing) => {
    const world = await withPlan()
    await discardProposal(world.engine, { id: await world.approve(action) })
    expect(await readOpenPlans(world.engine)).toMatchObject([{ steps: [{ standing }] }])
  })

  test('a proposal whose fields no longer give its hash is not signed, spoils no backup, and is mended by its file', async () => {
    const world = await setUp(chain)
    const id = await world.propose([call(stranger, '0x', 1n)])
    const text = writeProposal({ ...world.proposal(id), signatures: [] })
    const engine = await wake(world, (items) =>
      Object.assign(items[`proposals/${id}`].payload.transaction, { value: '1000' }),
    )
    await expect(signProposal(engine, { id, signer: world.signer(bob) })).rejects.toThrow(
      'This proposal is damaged',
    )
    expect(await restoreBackup(await openEngine(), { text: await createBackup(engine) })).toBeGreaterThan(0)
    await openShared(engine, { text })
    await signProposal(engine, { id, signer: world.signer(bob) })
    expect(engine.store.proposals.get(id)).toMatchObject({
      payload: { transaction: { value: 1n } },
      signatures: [{}, {}],
    })
  })
})
