import { second } from '../../lib/core/constants'
import { reveal } from '../../lib/core/text'
import { sleep } from '../../lib/core/time'
import { isFinal } from '../../lib/domain/proposals'
import { gapOf } from '../../lib/domain/watchdog/checkpoints'
import { carryOn } from '../../lib/wallet/diagnostics/log'
import type { Engine } from '../../lib/wallet/engine'
import { confirmOutcomes } from '../../lib/wallet/proposals/confirmOutcomes'
import { checkAgain, patrol } from '../../lib/wallet/watchdog/patrol'
import { reviewNewcomers } from '../../lib/wallet/watchdog/reviewNewcomers'

const isWaiting = ({ store }: Engine, id: string): boolean =>
  store.checkpoints.get(id)?.waitingSince !== undefined

function problemsOf({ store }: Engine, id: string): string[] {
  const safe = store.safes.get(id)
  if (!safe) return []
  const { name, unreadable } = safe
  return [
    // What is no Safe any more has had its alarm.
    !unreadable && store.problems.get(`node:${id}`)?.message,
    gapOf(safe, store.checkpoints.get(id)),
    store.problems.get(`queue:${id}`)?.message,
  ].flatMap((problem) => (problem ? `${reveal(name)} was not fully checked. ${problem}` : []))
}

/** The extension's checks, once for each Safe. `report` is called whenever there may be a new alarm. Returns what failed. */
export async function checkRound(engine: Engine, report: () => Promise<void>): Promise<string[]> {
  const { safes, proposals } = engine.store
  const ids = safes.all().map(({ id }) => id)
  for (const id of ids) {
    await patrol(engine, [{ id }])
    await report()
    await reviewNewcomers(engine, id)
    await report()
    await confirmOutcomes(engine, id).catch(carryOn(engine, 'Confirming an outcome'))
  }
  while (ids.some((id) => isWaiting(engine, id))) {
    await sleep(2 * second)
    for (const id of ids) if (isWaiting(engine, id)) await checkAgain(engine, id)
    await report()
  }
  for (const { id } of proposals.all().filter(isFinal)) await proposals.remove(id)
  return ids.flatMap((id) => problemsOf(engine, id))
}
