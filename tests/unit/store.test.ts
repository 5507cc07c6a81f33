import { expect, test } from 'vitest'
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
