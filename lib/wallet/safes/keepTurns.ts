import { toJson } from '../../core/json'
import type { Proposal } from '../../domain/proposals'
import { turnsOf } from '../../domain/queuedOwnership'
import { safeIdOf } from '../../safe/state'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'

/** Keeps the `turns` table in step with the Safes and their queues. */
export function keepTurns(engine: Engine): void {
  const { store } = engine
  const due = new Set<string>()

  function update(ids: Iterable<string>): void {
    const isScheduled = due.size > 0
    for (const id of ids) due.add(id)
    if (isScheduled || due.size === 0) return
    store
      .commit(({ safes, proposals, turns }) => {
        const [wanted, bySafe] = [[...due], new Map<string, Proposal[]>()]
        for (const each of proposals.all())
          bySafe.get(safeIdOf(each))?.push(each) ?? bySafe.set(safeIdOf(each), [each])
        due.clear()
        for (const id of wanted) {
          const safe = safes.get(id)
          const changes = safe ? turnsOf(bySafe.get(id) ?? [], safe) : []
          if (toJson(changes) === toJson(turns.get(id)?.changes ?? [])) continue
          if (changes.length > 0) turns.put({ id, changes })
          else turns.remove(id)
        }
      })
      .catch(carryOn(engine, 'Working out who has to sign'))
  }

  store.subscribe((change) => {
    if (change.table === 'safes') update([change.id])
    const proposal = change.table === 'proposals' ? (change.row ?? change.previous) : undefined
    if (proposal) update([safeIdOf(proposal)])
  })
  update(store.proposals.all().map(safeIdOf))
}
