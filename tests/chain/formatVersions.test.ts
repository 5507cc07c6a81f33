// Each fixture was written by the release that had its format, and must open whole in every later one.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { toJson } from '../../lib/core/json'
import { formatVersion } from '../../lib/storage/migrate'
import { tidyStore } from '../../lib/wallet/tidyStore'
import { createBackup, restoreBackup } from '../../lib/wallet/treasury/backup'
import { memoryArea } from '../support/memoryArea'
import { newArchive, openEngine } from './harness'

const versions = Array.from({ length: formatVersion }, (_, index) => index + 1)
const fixture = (name: string) => readFileSync(`tests/fixtures/${name}.json`, 'utf8')

/** Format 1's flags are a state now. */
const withoutFlags = ({ listed: _listed, held: _held, isDraft: _isDraft, shareProblem: _problem, ...row }) =>
  row

test.each(versions)(
  'a profile written in format %i opens whole, also once it is archived',
  async (version) => {
    const items = JSON.parse(fixture(`profile-${version}`))
    const [archive, archived] = [newArchive(), version > 1 ? JSON.parse(fixture(`archive-${version}`)) : []]
    await archive.put(archived)
    const engine = await openEngine(memoryArea(items), memoryArea(), new Map(), archive)
    for (const { key, item } of archived) items[key] = item
    await tidyStore(engine)
    expect(engine.store.problems.all()).toEqual([])
    for (const [key, stored] of Object.entries<any>(items).filter(([each]) => /^(?!usage)\w+\//.test(each)))
      expect(JSON.parse(toJson(await engine.store[key.split('/')[0]].find(stored.id))), key).toMatchObject(
        withoutFlags(stored),
      )
  },
)

test.each(versions)('a backup written in format %i restores all that it holds', async (version) => {
  const text = fixture(`backup-${version}`)
  const engine = await openEngine()
  await restoreBackup(engine, { text })
  await tidyStore(engine)
  const { tables } = JSON.parse(await createBackup(engine))
  // A restore posts nothing by itself.
  for (const { sharing, status } of tables.proposals)
    if (status.step === 'open' && sharing.step === 'held') sharing.step = 'unlisted'
  for (const [name, rows] of Object.entries<any[]>(JSON.parse(text).tables)) {
    expect(tables[name], name).toHaveLength(rows.length)
    for (const row of rows)
      expect(tables[name].find(({ id }) => id === row.id)).toMatchObject(withoutFlags(row))
  }
})

test.each([
  [
    { listed: true, shareProblem: 'Down' },
    { step: 'listed', problem: 'Down' },
  ],
  [{ held: true }, { step: 'held' }],
  [{ isDraft: true }, { step: 'unlisted' }],
  [{ isDraft: true, signatures: [] }, { step: 'draft' }],
])("format 1's flags %j become the state %j", async (flags, sharing) => {
  const items = JSON.parse(fixture('profile-1'))
  const [key, row] = Object.entries<any>(items).find(
    ([, item]) => item.status?.step === 'open' && item.signatures.length > 0,
  )
  const { store } = await openEngine(memoryArea({ ...items, [key]: { ...row, ...flags } }))
  expect(store.proposals.get(row.id).sharing).toEqual(sharing)
})
