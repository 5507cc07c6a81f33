import {
  type AppReply,
  type AppRequest,
  failed,
  paramsToJson,
  readEnvelope,
  safeInfoOf,
  succeeded,
} from '../../apps/envelope'
import { isKind, messageOf } from '../../core/errors'
import { randomId } from '../../core/ids'
import { limits } from '../../core/limits'
import type { AddedSafe } from '../../domain/safes'
import { frameProbe } from '../../protocol/page'
import { command } from '../state/worker'

export type Exchange = {
  at: number
  origin: string
  method?: string
  params?: string
  reply?: AppReply
  milliseconds?: number
  dropped?: string
}

type Host = {
  origin: string
  frame(): Window | null | undefined
  safe(): AddedSafe
  log: Exchange[]
  onOrigin(origin: string): void
}

const exchangesKept = 500
const mostRestarts = 50

/** The worker may die while the user decides. Asking again under the same id waits for the same request. */
async function askWorker(input: Parameters<typeof command<'handleAppMessage'>>[1]): Promise<unknown> {
  for (let restarts = 0; ; restarts++) {
    try {
      return await command('handleAppMessage', input)
    } catch (error) {
      if (!isKind(error, 'lost-contact') || restarts >= mostRestarts) throw error
    }
  }
}

/** The parent's side of the Safe Apps protocol. Returns the function that ends it. */
export function listenToApp(host: Host): () => void {
  let inFlight = 0

  function record(exchange: Exchange): Exchange {
    if (host.log.push(exchange) > exchangesKept * 2) host.log.splice(0, exchangesKept)
    return exchange
  }

  async function answer({ id, method, params }: AppRequest, exchange: Exchange): Promise<AppReply> {
    if (inFlight >= limits.appRequestsInFlight)
      return failed(id, `More than ${limits.appRequestsInFlight} requests are waiting for an answer.`)
    inFlight++
    try {
      const json = paramsToJson(params)
      exchange.params = json.slice(0, 10_000)
      return succeeded(
        id,
        await askWorker({ id: randomId(), origin: host.origin, safe: host.safe().id, method, params: json }),
      )
    } catch (error) {
      return failed(id, messageOf(error))
    } finally {
      inFlight--
    }
  }

  function receive({ source, origin, data }: MessageEvent): undefined {
    const frame = host.frame()
    const drop = (dropped: string): undefined => void record({ at: Date.now(), origin, dropped })
    if (!frame || source !== frame) return drop("It is not from the app's own frame.")
    host.onOrigin(origin)
    if (data === frameProbe) return
    if (origin !== host.origin) return drop(`It is not from the app's origin, ${host.origin}.`)
    const request = readEnvelope(data)
    if (typeof request === 'string') return drop(request)
    const start = performance.now()
    const exchange = record({ at: Date.now(), origin, method: request.method })
    const send = (reply: AppReply): void => {
      frame.postMessage(reply, host.origin)
      Object.assign(exchange, { reply, milliseconds: Math.round(performance.now() - start) })
    }
    // wagmi waits only 10 ms for this one.
    if (request.method === 'getSafeInfo') send(succeeded(request.id, safeInfoOf(host.safe())))
    else answer(request, exchange).then(send)
  }

  addEventListener('message', receive)
  return () => removeEventListener('message', receive)
}
