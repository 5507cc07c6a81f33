// Tells an app host of the provider calls in its own tab. Nothing of them is stored.
import { isKind, messageOf } from '../core/errors'
import { asRecord, parseJson, toJson } from '../core/json'
import { limits } from '../core/limits'
import { shorten } from '../core/text'
import type { FrameCall } from '../protocol/frameCall'
import { viewMethod } from '../protocol/page'
import { revertReason } from '../safe/revert'

type Listener = (call: FrameCall) => void
type Ending = Omit<NonNullable<FrameCall['ending']>, 'milliseconds'>

const listeners = new Map<number, Listener>()
const longestResult = 50_000

/** Returns the function that ends it. */
export function listenToFrameCalls(tabId: number, listener: Listener): () => void {
  listeners.set(tabId, listener)
  return () => void (listeners.get(tabId) === listener && listeners.delete(tabId))
}

function readBody(body: string): Pick<FrameCall, 'method' | 'params'> {
  const unread = { method: 'No method', params: body.slice(0, limits.messageLength) }
  if (body.length > limits.messageLength) return unread
  try {
    const { method, params = null } = asRecord(parseJson(body))
    return typeof method === 'string' ? { method: shorten(method, 200), params: toJson(params) } : unread
  } catch {
    // The call is refused for the same fault, and its error says so.
    return unread
  }
}

function briefly(result: unknown): unknown {
  const text = toJson(result ?? null)
  return text.length > longestResult ? shorten(text, longestResult) : result
}

export function reportFrameCall(
  { tabId, id, origin, body }: { tabId: number; id: string; origin: string; body: string },
  answer: Promise<unknown>,
): void {
  const call = { id, origin, at: Date.now(), ...readBody(body) }
  if (call.method === viewMethod) return
  const end = (ending: Ending): void =>
    listeners.get(tabId)?.({ ...call, ending: { ...ending, milliseconds: Date.now() - call.at } })
  listeners.get(tabId)?.(call)
  answer.then(
    (result) => end({ result: briefly(result) }),
    (error) =>
      end({
        error: messageOf(error),
        revert: isKind(error, 'node-refused') ? revertReason(error) : undefined,
      }),
  )
}
