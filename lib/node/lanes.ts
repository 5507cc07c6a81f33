import pLimit from 'p-limit'

/** How many requests of each kind may be in flight to one node. Each kind waits only behind its own. */
const widths = {
  /** Shards' short questions, among them all that a person waits for. */
  own: 8,
  /** Scans of logs, and reads that take many calls. */
  bulk: 4,
  /** What is passed on for dapps and apps. */
  site: 4,
}

export type Lane = keyof typeof widths

export type Lanes = Record<Lane, <T>(request: () => Promise<T>) => Promise<T>>

/** A place is held for one request, and never while waiting for another place, so lanes cannot deadlock. */
export const createLanes = (): Lanes => ({
  own: pLimit(widths.own),
  bulk: pLimit(widths.bulk),
  site: pLimit(widths.site),
})
