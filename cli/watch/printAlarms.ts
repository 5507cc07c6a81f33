import { day } from '../../lib/core/constants'
import { failure } from '../../lib/core/errors'
import { toJson } from '../../lib/core/json'
import { isOpen } from '../../lib/domain/watchdog/alarms'
import type { Engine } from '../../lib/wallet/engine'
import { acknowledgeAlarms } from '../../lib/wallet/watchdog/alarms'
import { flush, isOutputClosed, printJson } from '../terminal'
import { alarmLine } from './alarmLine'
import type { StateFile } from './stateFile'

/** A told alarm is remembered for longer than any block is read again. */
const remembered = 30 * day

/** Prints each new alarm, and returns how many there were. It is noted only once it is out, so a crash loses none. */
export async function printAlarms(
  engine: Engine,
  state: StateFile,
  { isPosted }: { isPosted: boolean },
): Promise<number> {
  const { alarms } = engine.store
  const fresh = alarms
    .all()
    .filter(isOpen)
    .sort((a, b) => a.at - b.at)
  for (const alarm of fresh) {
    const line = await alarmLine(engine, alarm)
    printJson(line)
    await flush()
    if (isPosted) state.note({ outbox: [...state.notes().outbox, toJson(line)] })
    else if (isOutputClosed())
      throw failure('not-possible', 'Nothing reads the output any more. The next start tells the alarm.')
    await acknowledgeAlarms(engine, { ids: [alarm.id] })
  }
  // An outage's alarm stays, or it would be raised anew.
  for (const { id, at, finding } of alarms.all())
    if (finding.kind !== 'unchecked' && engine.clock.now() - at > remembered) await alarms.remove(id)
  return fresh.length
}
