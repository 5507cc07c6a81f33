// What the command remembers between its runs, so that it repeats no alarm and misses none.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import * as z from 'zod/mini'
import { failure, messageOf } from '../../lib/core/errors'
import { parse } from '../../lib/core/schemas'
import type { Area } from '../../lib/storage/area'

const format = 'shards-watch'

const stateSchema = z.object({
  format: z.literal(format),
  items: z.record(z.string(), z.unknown()),
  /** The alarms that were printed, and that the webhook has yet to take. */
  outbox: z.array(z.string()),
  /** The chain of each --node, by the hash of its URL. */
  chains: z.record(z.string(), z.number()),
})

type State = z.infer<typeof stateSchema>

type Notes = Pick<State, 'outbox' | 'chains'>

export type StateFile = { area: Area; notes(): Readonly<Notes>; note(changes: Partial<Notes>): void }

/** Networks and settings come from the command line at each start, and may hold a key. */
const isKept = ([key, item]: [string, unknown]): boolean => item !== null && !/^(chains|settings)\//.test(key)

function read(path: string): State {
  if (!existsSync(path)) return { format, items: {}, outbox: [], chains: {} }
  try {
    return parse(stateSchema, JSON.parse(readFileSync(path, 'utf8')), 'It')
  } catch (cause) {
    throw failure(
      'storage',
      `${path} is no state file of this command, and was left as it is. Name another with --state. ${messageOf(cause)}`,
      { cause },
    )
  }
}

/** A rename is all or nothing, so a crash leaves the old state or the new one. */
function write(path: string, state: State): void {
  try {
    writeFileSync(`${path}.new`, JSON.stringify(state), { mode: 0o600, flush: true })
    renameSync(`${path}.new`, path)
  } catch (cause) {
    throw failure(
      'storage',
      `The state file ${path} cannot be written. Name another place with --state. ${messageOf(cause)}`,
      { cause },
    )
  }
}

export function openStateFile(path: string): StateFile {
  let state = read(path)

  function save(next: State): void {
    write(path, next)
    state = next
  }

  const set: Area['set'] = async (items) =>
    save({ ...state, items: Object.fromEntries(Object.entries({ ...state.items, ...items }).filter(isKept)) })

  return {
    area: {
      get: async () => state.items,
      set,
      remove: (keys) => set(Object.fromEntries(keys.map((key) => [key, null]))),
    },
    notes: () => state,
    note: (changes) => save({ ...state, ...changes }),
  }
}
