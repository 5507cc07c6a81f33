import { unescape as decode } from 'node:querystring'
import { second } from '../../lib/core/constants'
import { messageOf } from '../../lib/core/errors'
import type { StateFile } from './stateFile'

/** `isOfThisAlarm` when the webhook works, and may take another. */
type Refusal = { reason: string; isOfThisAlarm?: boolean }

const badBodyStatuses = [400, 413, 422]

async function post(webhook: URL, body: string): Promise<Refusal | undefined> {
  const { origin, pathname, search, username, password } = webhook
  const headers = new Headers({ 'content-type': 'application/json' })
  // `fetch` refuses a URL that holds a password.
  if (username || password)
    headers.set('authorization', `Basic ${Buffer.from(decode(`${username}:${password}`)).toString('base64')}`)
  // A redirect would take the alarm to a host that the user has not named.
  const request = {
    method: 'POST',
    headers,
    body,
    redirect: 'manual',
    signal: AbortSignal.timeout(10 * second),
  } as const
  return fetch(origin + pathname + search, request).then(
    async ({ ok, status, body: reply }) => {
      await reply?.cancel()
      if (ok) return undefined
      return { reason: `It answered with status ${status}.`, isOfThisAlarm: badBodyStatuses.includes(status) }
    },
    (error: Error) => ({ reason: error.cause ? `${messageOf(error.cause)}.` : 'It did not answer in time.' }),
  )
}

/** Posts in order, and stops when the webhook fails. Returns why an alarm was not taken, with the host alone. */
export async function postAlarms(state: StateFile, webhook: URL): Promise<string | undefined> {
  let reason: string | undefined
  for (const body of state.notes().outbox) {
    const refusal = await post(webhook, body)
    reason = refusal?.reason ?? reason
    if (!refusal) state.note({ outbox: state.notes().outbox.filter((each) => each !== body) })
    else if (!refusal.isOfThisAlarm) break
  }
  return (
    reason && `The webhook at ${webhook.host} did not take an alarm, which is kept and tried again. ${reason}`
  )
}
