import { failure, invalid } from '../../core/errors'
import { quote } from '../../core/text'
import type { Removal } from '../../domain/removals'
import { rosterIdOf } from '../../domain/rosters'
import { readPayouts } from '../../formats/payouts'
import { type Engine, safeOf } from '../engine'

const longestName = 80

/** One of the same name gives way only with `replaces`. */
export async function saveRoster(
  engine: Engine,
  input: { safe: string; name: string; sheet: string; replaces?: boolean },
): Promise<void> {
  const { id: safe } = safeOf(engine, input.safe)
  const name = input.name.trim()
  if (!name) throw invalid('Give the roster a name.')
  if (name.length > longestName) throw invalid(`A roster's name may have at most ${longestName} characters.`)
  const { sheet } = input
  const payments = readPayouts(sheet).rows.length
  const id = rosterIdOf(safe, name)
  await engine.store.commit(async ({ rosters }) => {
    if ((await rosters.recall(id)) && !input.replaces)
      throw failure('not-possible', `There is a roster named ${quote(name)} already.`)
    rosters.put({ id, safe, name, sheet, payments, savedAt: engine.clock.now() })
  })
}

export const removeRoster = ({ store }: Engine, { id }: { id: string }): Promise<Removal | undefined> =>
  store.commit(async ({ rosters }) => {
    const row = await rosters.recall(id)
    rosters.remove(id)
    return row && { of: 'rosters', row }
  })
