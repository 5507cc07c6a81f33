import { pollingInterval } from '../core/constants'
import { randomId } from '../core/ids'
import { providerError, type Send } from './transport'

type Subscription = { filter?: object; isHeads: boolean; last?: number }

export type Subscriptions = {
  add(kind: unknown, filter?: object): Promise<string>
  remove(id: string): boolean
  restart(): void
}

/** After a long pause, as in a frozen tab, only this many of the missed blocks are told. */
const mostMissedHeads = 32

const inHex = (block: number): string => `0x${block.toString(16)}`

/** Subscriptions are polled from the page, so they need no socket and outlive the worker. */
export function createSubscriptions(
  send: Send,
  deliver: (data: { subscription: string; result: unknown }) => void,
): Subscriptions {
  const active = new Map<string, Subscription>()
  const readHead = async (): Promise<number> => Number(await send('eth_blockNumber'))

  async function catchUp(id: string, subscription: Subscription): Promise<void> {
    const head = await readHead()
    const from = (subscription.last ?? head) + 1
    const results: unknown[] = []
    if (subscription.isHeads)
      for (let block = Math.max(from, head - mostMissedHeads + 1); block <= head; block++)
        results.push(await send('eth_getBlockByNumber', [inHex(block), false]))
    else if (from <= head)
      results.push(
        ...((await send('eth_getLogs', [
          { ...subscription.filter, fromBlock: inHex(from), toBlock: inHex(head) },
        ])) as unknown[]),
      )
    if (active.get(id) !== subscription) return
    subscription.last = Math.max(head, from - 1)
    for (const result of results) deliver({ subscription: id, result })
  }

  function poll(id: string): void {
    setTimeout(() => {
      const subscription = active.get(id)
      if (subscription)
        catchUp(id, subscription)
          .catch(() => {})
          .then(() => poll(id))
    }, pollingInterval)
  }

  return {
    async add(kind, filter) {
      if (kind !== 'newHeads' && kind !== 'logs')
        throw providerError({ code: 4200, message: 'Only "newHeads" and "logs" can be subscribed to.' })
      const id = `0x${randomId()}`
      active.set(id, { filter, isHeads: kind === 'newHeads', last: await readHead() })
      poll(id)
      return id
    },
    remove: (id) => active.delete(id),
    restart() {
      for (const [id, subscription] of active) active.set(id, { ...subscription, last: undefined })
    },
  }
}
