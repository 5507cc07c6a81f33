import type { Area, Items } from './area'
import { removedIn } from './area'
import { toFormat2 } from './toFormat2'

/** Takes every stored item, and returns those to write, with `null` for those to remove. Entry n turns version n + 1 into n + 2. */
export type Migration = (items: Items) => Items

const migrations: Migration[] = [toFormat2]

export const formatVersion = migrations.length + 1

const present = (items: Items): Items =>
  Object.fromEntries(Object.entries(items).filter(([, item]) => item !== null))

/** All that `steps` write, each seeing the work of those before it. */
function changesOf(items: Items, steps: readonly Migration[]): Items {
  const changed: Items = {}
  for (const step of steps) Object.assign(changed, step(present({ ...items, ...changed })))
  return changed
}

/** For data that is only read, such as a backup's. `from` is a version that `steps` know. */
export const upgraded = (items: Items, from: number, steps: readonly Migration[] = migrations): Items =>
  present({ ...items, ...changesOf(items, steps.slice(from - 1)) })

export async function migrate(area: Area, steps: readonly Migration[] = migrations): Promise<Items> {
  const items = await area.get(null)
  const latest = steps.length + 1
  // Data that has lost its version is taken for the first format. A step leaves newer rows as they are.
  const stored = Number(items.formatVersion ?? (Object.keys(items).length > 0 ? 1 : latest))
  if (!(stored >= 1 && stored <= latest))
    throw new Error(
      `Your data is in format ${items.formatVersion}, from a newer Shards. Update the extension: nothing was changed.`,
    )
  if (items.formatVersion === latest) return items
  const changed = { ...changesOf(items, steps.slice(stored - 1)), formatVersion: latest }
  // One write for the records and their version, so that a crash cannot part them.
  await area.set(changed)
  if (removedIn(changed).length > 0) await area.remove(removedIn(changed))
  return present({ ...items, ...changed })
}
