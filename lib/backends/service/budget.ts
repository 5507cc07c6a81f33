import { second } from '../../core/constants'
import { createLock } from '../../core/locks'
import { sleep } from '../../core/time'
import type { Row } from '../../protocol/tables'
import type { Table } from '../../storage/store'
import { HttpError } from '../http'

export const serviceLimits = (hasKey: boolean): { perSecond: number; perMonth: number } =>
  hasKey ? { perSecond: 5, perMonth: 50_000 } : { perSecond: 2, perMonth: 5000 }

export const monthOf = (time: number): string => new Date(time).toISOString().slice(0, 7)

export type Budget = {
  /** Waits for this request's turn, and counts it. */
  spend(): Promise<void>
  /** Polling gets half of the month's requests, spread evenly, so that the user's own actions always have the rest. */
  allowsPolling(): boolean
}

const pollingHeadStart = 100

export function createBudget(usage: Table<Row<'usage'>>, hasKey: () => boolean, isMetered: boolean): Budget {
  const lock = createLock()
  const used = (): number => usage.get(monthOf(Date.now()))?.count ?? 0
  let nextTurn = 0

  return {
    spend: () =>
      lock('turn', async () => {
        const { perSecond, perMonth } = serviceLimits(hasKey())
        if (isMetered && used() >= perMonth)
          throw new HttpError(
            429,
            `This month's ${perMonth.toLocaleString('en-US')} requests to the Transaction Service are used up.${hasKey() ? '' : ' A free API key in the options gives ten times as many.'}`,
          )
        await sleep(Math.max(0, nextTurn - Date.now()))
        // A tenth more than the limit asks for, since requests do not arrive as evenly as they leave.
        nextTurn = Date.now() + (1.1 * second) / perSecond
        const id = monthOf(Date.now())
        if (isMetered) await usage.change(id, (row) => ({ id, count: (row?.count ?? 0) + 1 }))
      }),
    allowsPolling() {
      const now = new Date()
      const [start, end] = [0, 1].map((ahead) =>
        Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + ahead),
      ) as [number, number]
      return (
        !isMetered ||
        used() <
          pollingHeadStart +
            (serviceLimits(hasKey()).perMonth / 2) * ((now.getTime() - start) / (end - start))
      )
    },
  }
}
