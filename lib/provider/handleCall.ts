import { codes, failure } from '../core/errors'
import { isRecord, lookUp, parseJson } from '../core/json'
import { limits } from '../core/limits'
import { shorten } from '../core/text'
import { texts } from '../core/texts'
import { accountHandlers } from './accounts'
import { bundleStatusHandlers } from './bundleStatus'
import { bundleHandlers } from './bundles'
import type { Context, Handlers } from './context'
import { networkHandlers } from './networks'
import { readHandlers } from './reads'
import { signatureHandlers } from './signatures'
import { transactionHandlers } from './transactions'

const handlers: Handlers = {
  ...readHandlers,
  ...accountHandlers,
  ...transactionHandlers,
  ...signatureHandlers,
  ...networkHandlers,
  ...bundleHandlers,
  ...bundleStatusHandlers,
}

/** Answers one EIP-1193 call. `body` is the page's own text, and nothing in it is trusted. */
export async function handleCall(context: Context, body: string): Promise<unknown> {
  if (body.length > limits.messageLength)
    throw failure('over-limit', `The request is longer than the limit of ${limits.messageLength} characters.`)
  const call = parseJson(body)
  if (!isRecord(call) || typeof call.method !== 'string')
    throw failure('invalid-input', 'A request must be an object with a "method".', {
      code: codes.invalidRequest,
    })
  const handler = lookUp(handlers, call.method)
  if (!handler) throw failure('unsupported', texts.notImplemented(shorten(call.method, 100)))
  const params = call.params ?? []
  return (await handler(context, Array.isArray(params) ? params : [params], body)) ?? null
}
