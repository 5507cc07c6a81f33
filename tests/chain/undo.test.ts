import { expect, test } from 'vitest'
import { removeApp, saveApp } from '../../lib/apps/savedApps'
import { decode, encode } from '../../lib/protocol/wire'
import { call } from '../../lib/safe/transactions'
import { namesOn, removeContact, saveContacts } from '../../lib/wallet/contacts'
import { removeFromLibrary, saveAbi } from '../../lib/wallet/library/library'
import { resolveRecipient } from '../../lib/wallet/names'
import { discardProposal } from '../../lib/wallet/proposals/discardProposal'
import { addSafe } from '../../lib/wallet/safes/addSafe'
import { locateNamedSafe } from '../../lib/wallet/safes/locateNamedSafe'
import { removeSafe } from '../../lib/wallet/safes/removeSafe'
import { resetChain } from '../../lib/wallet/settings/chains'
import { connectSite } from '../../lib/wallet/sites/sites'
import { tidyStore } from '../../lib/wallet/tidyStore'
import { changeBatch } from '../../lib/wallet/treasury/batchInHand'
import { createPlan, readPlan, removePlan } from '../../lib/wallet/treasury/plans'
import { removeBatch, saveBatch } from '../../lib/wallet/treasury/savedBatches'
import { undoRemoval } from '../../lib/wallet/undo/undoRemoval'
import { commandInputs } from '../../lib/worker/commandInputs'
import { alice, bob, carol } from '../../sandbox/chain'
import { openEngine, origin, setUp, useChain } from './harness'

const chain = useChain()
const payment = (value: bigint) => call(bob, '0x', value)

/** As it comes back from a screen. */
const undo = (engine, removal) =>
  undoRemoval(engine, commandInputs.undoRemoval.parse(decode(encode(removal))))

test('a removed Safe comes back with its signatures and sites, also after the worker has restarted', async () => {
  const world = await setUp(chain)
  const id = await world.propose([payment(1n)])
  const before = structuredClone([world.engine.store.safes.all(), world.proposal(id)])
  const removal = await removeSafe(world.engine, { id: world.safeId })
  expect(await world.call('eth_accounts')).toEqual([])
  world.engine = await openEngine(...world.storage)
  await undo(world.engine, removal)
  expect([world.engine.store.safes.all(), world.proposal(id)]).toEqual(before)
  expect(world.proposal(id).signatures).toHaveLength(1)
  expect(world.engine.store.settings.get('settings')?.currentSafe).toBe(world.safeId)
  expect(await world.call('eth_accounts')).toEqual([world.safe])
})

test('undoing the removal of a Safe changes neither a newer copy nor a site that has moved on', async () => {
  const { engine, safe, safeId } = await setUp(chain)
  const other = await addSafe(engine, { chainId: chain.id, safe: await chain.createSafe() })
  const removal = await removeSafe(engine, { id: safeId })
  await addSafe(engine, { chainId: chain.id, safe, name: 'Newer' })
  await expect(undo(engine, removal)).rejects.toThrow('added again since')
  expect(engine.store.safes.get(safeId)?.name).toBe('Newer')
  await removeSafe(engine, { id: safeId })
  await connectSite(engine, { origin, safe: other.id })
  await undo(engine, removal)
  expect(engine.store.sites.get(origin)?.safe).toBe(other.id)
})

test('a proposal that was discarded meanwhile does not come back with its Safe', async () => {
  const world = await setUp(chain)
  const { engine, safe, safeId } = world
  const id = await world.propose([payment(1n)])
  const removal = await removeSafe(engine, { id: safeId })
  await undo(engine, removal)
  await discardProposal(engine, { id })
  await removeSafe(engine, { id: safeId })
  await undo(engine, removal)
  expect([engine.store.safes.get(safeId)?.safe, world.proposal(id)]).toEqual([safe, undefined])
})

test('a Safe comes back only after its network has', async () => {
  const { engine, safeId } = await setUp(chain)
  const safe = await removeSafe(engine, { id: safeId })
  const network = await resetChain(engine, { id: chain.id })
  await expect(undo(engine, safe)).rejects.toThrow('network was removed too')
  await undo(engine, network)
  await undo(engine, safe)
  expect(engine.store.safes.get(safeId)?.name).toBe('Treasury')
})

test('an app, an ABI and a draft come back, from the archive too, but never over a newer one', async () => {
  const { engine, safeId } = await setUp(chain)
  const kinds = [
    {
      table: engine.store.apps,
      save: (name) => saveApp(engine, { id: 'https://app.test/', name }),
      remove: (id) => removeApp(engine, { id }),
    },
    {
      table: engine.store.abis,
      save: (name) => saveAbi(engine, { chainId: chain.id, address: bob, text: `${name}()` }),
      remove: (id) => removeFromLibrary(engine, { table: 'abis', id }),
    },
    {
      table: engine.store.drafts,
      save: (name) => saveBatch(engine, { id: 'draft', safe: safeId, name, calls: [payment(1n)] }),
      remove: (id) => removeBatch(engine, { id }),
    },
  ]
  for (const { table, save, remove } of kinds) {
    await save('older')
    await tidyStore(engine)
    const [older] = await table.list()
    const removal = await remove(older.id)
    expect(await table.list()).toEqual([])
    await undo(engine, removal)
    expect(await table.list()).toEqual([older])
    await remove(older.id)
    await save('newer')
    await tidyStore(engine)
    const newer = await table.list()
    await expect(undo(engine, removal)).rejects.toThrow('since')
    expect(await table.list()).toEqual(newer)
  }
})

test('a contact comes back beside names that were added meanwhile, unless it was named again', async () => {
  const { engine } = await setUp(chain)
  const name = (address, text) =>
    saveContacts(engine, { entries: [{ chainId: chain.id, address, name: text }] })
  await name(alice, 'Ann')
  const removal = await removeContact(engine, { chainId: chain.id, address: alice })
  await name(bob, 'Bud')
  await undo(engine, removal)
  expect(await namesOn(engine, chain.id)).toEqual({ [alice]: 'Ann', [bob]: 'Bud' })
  await name(alice, 'Auditor')
  await expect(undo(engine, removal)).rejects.toThrow('keeps its newer name')
})

test('a batch that has gone to a review is not put back in hand', async () => {
  const { engine, safeId } = await setUp(chain)
  const draft = { id: safeId, safe: safeId, name: '', calls: [payment(1n)] }
  await changeBatch(engine, { draft: { ...draft, request: 'sent' }, seen: [] })
  const removal = { of: 'drafts', row: { ...draft, calls: [payment(1n), payment(2n)] }, left: draft.calls }
  await expect(undo(engine, removal)).rejects.toThrow('gone to a review')
})

test('a plan never comes back in a way that could pay twice', async () => {
  const world = await setUp(chain)
  const { engine, safeId } = world
  const input = { title: 'Payroll', steps: [{ safe: safeId, calls: [payment(1n)] }] }
  const id = await createPlan(engine, input)
  const standing = async () => (await readPlan(engine, { id }))?.steps[0].standing
  await undo(engine, await removePlan(engine, { id }))
  expect(await standing()).toBe('unpaid')

  const removal = await removePlan(engine, { id })
  const twin = await createPlan(engine, input)
  await expect(undo(engine, removal)).rejects.toThrow('The same plan was made again')
  await world.propose([payment(1n)])
  await removePlan(engine, { id: twin })
  await undo(engine, removal)
  expect(await standing()).toBe('unknown')
})

test("a contact's name stands for its address, unless it is shared or looks like a mistyped address", async () => {
  const { engine, safe } = await setUp(chain)
  const mistyped = bob.slice(0, -1)
  await saveContacts(engine, {
    entries: [
      { chainId: chain.id, address: alice, name: '0xSplits' },
      { chainId: chain.id, address: bob, name: 'Bud' },
      { chainId: chain.id, address: carol, name: mistyped },
      { chainId: chain.id, address: safe, name: 'Grants' },
      { chainId: 10, address: carol, name: 'Bud' },
    ],
  })
  const resolve = (text, alsoOn?) => resolveRecipient(engine, { chainId: chain.id, text, alsoOn })
  expect([await resolve('0xsplits'), await resolve(' bud ')]).toEqual([alice, bob])
  await expect(resolve('Bud', [10])).rejects.toThrow("Several addresses are named 'Bud'")
  await expect(resolve(mistyped)).rejects.toThrow('0x and 40 hex digits')
  await expect(resolve('Budd')).rejects.toThrow('no contact on Sandbox has that name')
  expect((await locateNamedSafe(engine, { text: 'grants' })).safe).toBe(safe)
})
