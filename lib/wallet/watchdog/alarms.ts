import { briefAddress, reveal } from '../../core/text'
import { type Alarm, isOpen } from '../../domain/watchdog/alarms'
import { checkedUpTo, gapOf, isOverdue } from '../../domain/watchdog/checkpoints'
import { describeFinding } from '../../domain/watchdog/words'
import { namesOn, safeNamesOn } from '../contacts'
import { chainOf, chainsOf, type Engine, safeOf } from '../engine'

export const acknowledgeAlarms = ({ store }: Engine, { ids }: { ids: string[] }): Promise<void> =>
  store.commit(({ alarms }) => {
    for (const id of ids)
      alarms.patch(id, (alarm) => (isOpen(alarm) ? { status: 'acknowledged' } : undefined))
  })

/** Follows a try at checking the Safe. An outage raises one alarm, however long it lasts. */
export const raiseIfOverdue = ({ store, clock }: Engine, safeId: string): Promise<void> =>
  store.commit(async ({ safes, checkpoints, alarms, problems }) => {
    const [safe, checkpoint] = [safes.get(safeId), checkpoints.get(safeId)]
    if (!safe || !isOverdue(safe, checkpoint, clock.now())) return
    const since = checkedUpTo(safe, checkpoint)
    const id = `${safeId} unchecked ${since}`
    const reason = problems.get(`node:${safeId}`)?.message ?? gapOf(safe, checkpoint)
    if (!(await alarms.recall(id)))
      alarms.put({
        id,
        safe: safeId,
        finding: { kind: 'unchecked', since, reason },
        at: clock.now(),
        status: 'open',
      })
  })

export async function describeAlarm(engine: Engine, alarm: Alarm): Promise<string> {
  const { chainId, safe } = safeOf(engine, alarm.safe)
  const { currency } = chainsOf(engine).find(({ id }) => id === chainId) ?? chainOf(engine, chainId)
  const names = { ...(await namesOn(engine, chainId)), ...safeNamesOn(engine, chainId) }
  return describeFinding(
    { safe, currency, nameOf: (address) => reveal(names[address] ?? briefAddress(address)) },
    alarm.finding,
  )
}
