import { asRecord } from '../../core/json'

/** One message from the frame, with its answer. `params` is JSON, unless it was cut. A dropped message stands there whole. */
export type Exchange = {
  id: string
  at: number
  origin: string
  via: 'SDK' | 'provider'
  method?: string
  /** The node's method within an `rpcCall`. */
  call?: string
  params?: string
  reply?: { success: true; data: unknown } | { success: false; error: string }
  /** Why the node says that it reverts. */
  revert?: string
  milliseconds?: number
  dropped?: string
}

export const groups = ['Requests', 'Dropped', 'Reads'] as const

export type Group = (typeof groups)[number]

export type ExchangeLog = {
  /** Adds an exchange, or replaces the one with its id. */
  put(exchange: Exchange): void
  /** Each group, oldest first. It is the same object until something changes. */
  read(): Record<Group, Exchange[]>
}

const sends = ['sendTransactions', 'eth_sendTransaction', 'wallet_sendCalls']
const otherRequests =
  /^(sign|request|personal_sign|eth_sign|eth_sendRaw|eth_requestAccounts|wallet_(request|revoke|switch|add|watch))/

const mostKept = 500
const mostCharacters = 10_000_000
const longestUnlessRequest = 50_000

export const isSend = ({ method = '' }: Exchange): boolean => sends.includes(method)

export const nameOf = ({ call, method }: Exchange): string => call ?? method ?? 'Message'

export const errorOf = ({ reply, dropped, revert }: Exchange): string | undefined =>
  dropped ?? (revert ? `Reverted: ${revert}` : reply?.success === false ? reply.error : undefined)

export function callWithin(method: string, params: unknown): string | undefined {
  const { call } = asRecord(params)
  return method === 'rpcCall' && typeof call === 'string' ? call.slice(0, 200) : undefined
}

function groupOf(exchange: Exchange): Group {
  if (exchange.dropped) return 'Dropped'
  return isSend(exchange) || otherRequests.test(exchange.method ?? '') ? 'Requests' : 'Reads'
}

/** Each group has room of its own, so that an app that polls never pushes a send out. */
export function createExchangeLog(): ExchangeLog {
  const kept: Record<Group, Map<string, Exchange>> = {
    Requests: new Map(),
    Dropped: new Map(),
    Reads: new Map(),
  }
  const sizes: Record<Group, number> = { Requests: 0, Dropped: 0, Reads: 0 }
  const sizeOf = (exchange: Exchange | undefined): number => exchange?.params?.length ?? 0
  let view: Record<Group, Exchange[]> | undefined

  return {
    put(given) {
      const group = groupOf(given)
      const exchanges = kept[group]
      const exchange =
        group === 'Requests' ? given : { ...given, params: given.params?.slice(0, longestUnlessRequest) }
      sizes[group] += sizeOf(exchange) - sizeOf(exchanges.get(exchange.id))
      exchanges.set(exchange.id, exchange)
      for (const oldest of exchanges.values()) {
        if (exchanges.size <= mostKept && sizes[group] <= mostCharacters) break
        exchanges.delete(oldest.id)
        sizes[group] -= sizeOf(oldest)
      }
      view = undefined
    },
    read() {
      view ??= {
        Requests: [...kept.Requests.values()],
        Dropped: [...kept.Dropped.values()],
        Reads: [...kept.Reads.values()],
      }
      return view
    },
  }
}
