import { CodedError, codes } from '../core/errors'
import { isRecord, lookUp, parseJson } from '../core/json'
import { limits } from '../core/limits'
import { shorten } from '../core/text'
import { texts } from '../core/texts'
import { accountHandlers } from './accounts'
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
}

/** Answers one EIP-1193 call. `body` is the page's own text, and nothing in it is trusted. */
export async function handleCall(context: Context, body: string): Promise<unknown> {
  if (body.length > limits.messageLength)
    throw new CodedError(
      codes.limitExceeded,
      `The request is longer than the limit of ${limits.messageLength} characters.`,
    )
  const call = parseJson(body)
  if (!isRecord(call) || typeof call.method !== 'string')
    throw new CodedError(codes.invalidRequest, 'A request must be an object with a "method".')
  const handler = lookUp(handlers, call.method)
  if (!handler) throw new CodedError(codes.unsupportedMethod, texts.notImplemented(shorten(call.method, 100)))
  const params = call.params ?? []
  return (await handler(context, Array.isArray(params) ? params : [params])) ?? null
}
