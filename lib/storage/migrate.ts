import { failure } from '../core/errors'
import type { Area } from './area'

type Items = Record<string, unknown>

/** Takes every stored item, and returns those to write. Entry n turns version n + 1 into n + 2. */
export type Migration = (items: Items) => Items

const migrations: Migration[] = []

export const formatVersion = migrations.length + 1

/** For data that is only read, such as a backup's. `from` is a version that `steps` know. */
export const upgraded = (items: Items, from: number, steps: readonly Migration[] = migrations): Items =>
  steps.slice(from - 1).reduce((known, step) => Object.assign(known, step(known)), { ...items })

export async function migrate(area: Area, steps: readonly Migration[] = migrations): Promise<Items> {
  const items = await area.get(null)
  if (items.formatVersion === undefined) {
    await area.set({ formatVersion: steps.length + 1 })
    return items
  }
  const stored = Number(items.formatVersion)
  if (!(stored >= 1 && stored <= steps.length + 1))
    throw failure(
      'storage',
      `Your data is in format ${items.formatVersion}, from a newer Shards. Update the extension: nothing was changed.`,
    )
  for (const [index, step] of steps.slice(stored - 1).entries()) {
    // One write for the records and their version, so that a crash cannot part them.
    const changed = { ...step(items), formatVersion: stored + index + 1 }
    await area.set(changed)
    Object.assign(items, changed)
  }
  return items
}
