import { expect, test } from 'vitest'
import { joiningParts, toParts } from '../../lib/protocol/parts'
import { migrate, upgraded } from '../../lib/storage/migrate'
import { openStore } from '../../lib/storage/store'
import { memoryArea } from '../support/memoryArea'

const contacts = { id: 1, names: {} }

test('changes that come at once are made one after the other', async () => {
  const store = await openStore(memoryArea(), memoryArea())
  await store.contacts.put(contacts)
  await Promise.all(
    ['a', 'b', 'c'].map((name) =>
      store.contacts.patch(1, ({ names }) => ({ names: { ...names, [name]: name } })),
    ),
  )
  expect(store.contacts.get(1)?.names).toEqual({ a: 'a', b: 'b', c: 'c' })
})

test('a write that storage refuses changes nothing, and says so', async () => {
  const local = memoryArea()
  const store = await openStore(local, memoryArea())
  local.beforeWrite = () => Promise.reject(new Error('QUOTA_BYTES quota exceeded'))
  await expect(store.contacts.put(contacts)).rejects.toThrow(
    'could not save this, so it was not done: QUOTA_BYTES',
  )
  expect(store.contacts.all()).toEqual([])
})

test('an unreadable record is set aside and reported, never erased', async () => {
  const local = memoryArea({ formatVersion: 1, 'safes/x': { id: 'x', broken: true }, 'contacts/1': contacts })
  await openStore(local, memoryArea())
  const store = await openStore(local, memoryArea())
  expect([store.safes.all(), store.contacts.all()]).toEqual([[], [contacts]])
  expect(Object.values(local.items)).toContainEqual({ id: 'x', broken: true })
  expect(store.problems.get('storage')?.message).toContain('unreadable/safes/x')
})

test('migrations run in order from the stored version, and newer data is left alone', async () => {
  const steps = [({ log }) => ({ log: `${log}a` }), ({ log }) => ({ log: `${log}b` })] as any
  const [first, second, newer] = [1, 2, 4].map((formatVersion) => memoryArea({ formatVersion, log: '' }))
  await Promise.all([
    migrate(first, steps),
    migrate(second, steps),
    expect(migrate(newer, steps)).rejects.toThrow('newer Shards'),
  ])
  expect([1, 2, 3].map((from) => upgraded({ log: '' }, from, steps).log)).toEqual(['ab', 'b', ''])
  expect([first.items, second.items, newer.items]).toEqual([
    { formatVersion: 3, log: 'ab' },
    { formatVersion: 3, log: 'b' },
    { formatVersion: 4, log: '' },
  ])
})

test('a migration can remove and rename, in the one write that sets the version', async () => {
  const rename = ({ old }) => ({ old: null, gone: null, renamed: old })
  const area = memoryArea({ formatVersion: 1, old: 'kept', gone: 'x' })
  const seen = []
  area.beforeWrite = () => void seen.push(structuredClone(area.items))
  expect(await migrate(area, [rename] as any)).toEqual({ formatVersion: 2, renamed: 'kept' })
  expect([seen[1], area.items]).toEqual([
    { formatVersion: 2, old: null, gone: null, renamed: 'kept' },
    { formatVersion: 2, renamed: 'kept' },
  ])
})

test('a commit that throws half-way changes nothing, and a whole one reaches listeners at once', async () => {
  const local = memoryArea()
  const store = await openStore(local, memoryArea())
  const heard = []
  store.subscribeToCommits((changes) => heard.push(changes.map(({ id }) => id)))
  const putTwo = (second) => store.commit((edit) => [edit.contacts.put(contacts), edit.contacts.put(second)])
  await expect(putTwo({ id: 'bad' })).rejects.toThrow('contacts: id')
  expect([store.contacts.all(), Object.keys(local.items)]).toEqual([[], ['formatVersion']])
  await putTwo({ id: 2, names: {} })
  expect(heard).toEqual([['1', '2']])
})

test('a text too long for one message crosses in parts, with no character cut in two', () => {
  const text = `"${'😀'.repeat(9_000_000)}"`
  const received = []
  const listen = joiningParts((whole) => received.push(whole === text || whole))
  const parts = toParts(text)
  for (const part of [...parts, ...toParts('{}')]) listen(Buffer.from(part).toString())
  expect([parts.length, received]).toEqual([3, [true, '{}']])
})
