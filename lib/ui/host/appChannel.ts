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
import type { FrameCall } from '../../protocol/frameCall'
import { frameProbe } from '../../protocol/page'
import { revertReason } from '../../safe/revert'
import { command, onFrameCall } from '../state/worker'
import { callWithin, type Exchange } from './exchangeLog'

type Host = {
  origin: string
  frame(): Window | null | undefined
  safe(): AddedSafe
  onExchange(exchange: Exchange): void
  onOrigin(origin: string): void
}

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

/** A message as JSON, or why it has none. */
function written(data: unknown): { json?: string; fault?: string } {
  try {
    return { json: paramsToJson(data) }
  } catch (error) {
    return { fault: messageOf(error) }
  }
}

function exchangeOf({ ending, ...call }: FrameCall): Exchange {
  if (!ending) return { ...call, via: 'provider' }
  const { result, error, ...rest } = ending
  const reply: Exchange['reply'] =
    error === undefined ? { success: true, data: result } : { success: false, error }
  return { ...call, ...rest, via: 'provider', reply }
}

/** The parent's side of the Safe Apps protocol. It also hears of the frame's provider calls. Returns the function that ends it. */
export function listenToApp(host: Host): () => void {
  let inFlight = 0

  async function answer(
    { id, method }: AppRequest,
    params: string,
  ): Promise<{ reply: AppReply; revert?: string }> {
    if (inFlight >= limits.appRequestsInFlight)
      return {
        reply: failed(id, `More than ${limits.appRequestsInFlight} requests are waiting for an answer.`),
      }
    inFlight++
    try {
      const input = { id: randomId(), origin: host.origin, safe: host.safe().id, method, params }
      return { reply: succeeded(id, await askWorker(input)) }
    } catch (error) {
      const revert = isKind(error, 'node-refused') ? revertReason(error) : undefined
      return { reply: failed(id, messageOf(error)), revert }
    } finally {
      inFlight--
    }
  }

  function receive({ source, origin, data }: MessageEvent): undefined {
    // Shards' own frames talk to this page too, and what they say belongs in no log.
    if (origin === location.origin) return
    const frame = host.frame()
    const arrival = { id: randomId(), at: Date.now(), origin, via: 'SDK' } as const
    const drop = (dropped: string): undefined => {
      const { json, fault } = written(data)
      host.onExchange({ ...arrival, dropped, params: json ?? fault })
    }
    if (!frame || source !== frame) return drop("It is not from the app's own frame.")
    host.onOrigin(origin)
    if (data === frameProbe) return
    if (origin !== host.origin) return drop(`It is not from the app's origin, ${host.origin}.`)
    const request = readEnvelope(data)
    if (typeof request === 'string') return drop(request)
    const start = performance.now()
    const { id, method, params } = request
    const { json, fault = '' } = written(params)
    const exchange = { ...arrival, method, call: callWithin(method, params), params: json }
    const send = (ending: { reply: AppReply; revert?: string }): void => {
      frame.postMessage(ending.reply, host.origin)
      host.onExchange({ ...exchange, ...ending, milliseconds: Math.round(performance.now() - start) })
    }
    // wagmi waits only 10 ms for this one.
    if (method === 'getSafeInfo') send({ reply: succeeded(id, safeInfoOf(host.safe())) })
    else if (json === undefined) send({ reply: failed(id, fault) })
    else {
      host.onExchange(exchange)
      answer(request, json).then(send)
    }
  }

  addEventListener('message', receive)
  const stopHearing = onFrameCall((call) => host.onExchange(exchangeOf(call)))
  return () => {
    removeEventListener('message', receive)
    stopHearing()
  }
}
