import { second } from '../../core/constants'
import { createLock } from '../../core/locks'
import { smallUint } from '../../core/schemas'
import { sleep } from '../../core/time'
import { quotaOf, quotaWindow } from '../../domain/backend'
import type { Row } from '../../domain/tables'
import type { Table } from '../../storage/store'

/** The quota is the service's to count, since all of an account's keys and browsers share it. */
export type Budget = {
  waitForTurn(): Promise<void>
  /** Stores the quota that a reply tells. A self-hosted service tells none, and has none. */
  note(headers: Headers): Promise<void>
  allowsPolling(): boolean
}

/** Polling leaves the user's own actions this share to the end, and this much more for a whole window still to come. */
const lastReserve = 0.1
const spreadReserve = 0.5

export function createBudget(usage: Table<Row<'usage'>>, origin: string, hasKey: () => boolean): Budget {
  const lock = createLock()
  let nextTurn = 0

  return {
    waitForTurn: () =>
      lock('turn', async () => {
        const perSecond = hasKey() ? (usage.get(origin)?.perSecond ?? 5) : 2
        await sleep(Math.max(0, nextTurn - Date.now()))
        // A tenth more than the limit asks for, since requests do not arrive as evenly as they leave.
        nextTurn = Date.now() + (1.1 * second) / perSecond
      }),

    async note(headers) {
      const figure = (name: string): number | undefined => smallUint.safeParse(headers.get(name)).data
      const [limit, remaining, secondsLeft] = ['limit', 'remaining', 'reset'].map((name) =>
        figure(`x-ratelimit-${name}`),
      )
      if (!limit || remaining === undefined || secondsLeft === undefined) return
      await usage.put({
        id: origin,
        count: Math.max(0, limit - remaining),
        limit,
        resetsAt: Date.now() + Math.min(quotaWindow, secondsLeft * second),
        perSecond: figure('x-consumer-rps') || undefined,
      })
    },

    allowsPolling() {
      const quota = quotaOf(usage.get(origin))
      if (!quota) return true
      const toCome = (quota.resetsAt - Date.now()) / quotaWindow
      return quota.remaining > quota.limit * (lastReserve + spreadReserve * toCome)
    },
  }
}
