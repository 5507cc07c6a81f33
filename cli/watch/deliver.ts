import { day, second } from '../../lib/core/constants'
import { messageOf } from '../../lib/core/errors'
import { toJson } from '../../lib/core/json'
import { isOpen } from '../../lib/domain/watchdog/alarms'
import type { Engine } from '../../lib/wallet/engine'
import { acknowledgeAlarms } from '../../lib/wallet/watchdog/alarms'
import { flush, printJson } from '../terminal'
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
    await acknowledgeAlarms(engine, { ids: [alarm.id] })
  }
  // An outage's alarm stays, or it would be raised anew.
  for (const { id, at, finding } of alarms.all())
    if (finding.kind !== 'unchecked' && engine.clock.now() - at > remembered) await alarms.remove(id)
  return fresh.length
}

async function post(webhook: URL, body: string): Promise<string | undefined> {
  const headers = { 'content-type': 'application/json' }
  // A redirect would take the alarm to a host that the user has not named.
  const request = {
    method: 'POST',
    headers,
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(10 * second),
  } as const
  return fetch(webhook, request).then(
    async (reply) => {
      await reply.body?.cancel()
      return reply.ok ? undefined : `It answered with status ${reply.status}.`
    },
    (error: Error) => `${error.cause ? messageOf(error.cause) : error.name}.`,
  )
}

/** Posts in order, and stops at the first that the webhook does not take. Returns why, with the host alone. */
export async function postAlarms(state: StateFile, webhook: URL): Promise<string | undefined> {
  for (const body of state.notes().outbox) {
    const refusal = await post(webhook, body)
    if (refusal)
      return `The webhook at ${webhook.host} did not take an alarm, which is kept and tried again. ${refusal}`
    state.note({ outbox: state.notes().outbox.slice(1) })
  }
  return undefined
}
