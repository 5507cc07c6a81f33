import { failure, invalid } from '../core/errors'
import { isRecord } from '../core/json'
import { limits } from '../core/limits'
import type { AddedSafe } from '../domain/safes'

/** The SDK drops a reply unless its version is text with a major number of at least 1. */
const version = '9.1.0'

export type AppRequest = { id: string | number; method: string; params: unknown }
export type AppReply = { id: string | number; version: string } & (
  | { success: true; data: unknown }
  | { success: false; error: string }
)

export const succeeded = (id: AppRequest['id'], data: unknown): AppReply => ({
  id,
  version,
  success: true,
  data,
})
export const failed = (id: AppRequest['id'], error: string): AppReply => ({
  id,
  version,
  success: false,
  error,
})

/** The request in a message, or why it is none. Ids are opaque, and are echoed as they came. */
export function readEnvelope(data: unknown): AppRequest | string {
  if (!isRecord(data)) return 'It is not an object.'
  const { id, method, params } = data
  if (typeof id !== 'number' && (typeof id !== 'string' || id.length > 200)) return 'It has no id.'
  return typeof method === 'string' && method.length <= 200 ? { id, method, params } : 'It has no method.'
}

/** A window message can hold what JSON cannot: a bigint, or ethers 5's BigNumber. */
export function paramsToJson(params: unknown): string {
  let json: string
  let size = 0
  try {
    json = JSON.stringify(params ?? null, (name, value) => {
      // Shared references make a small message into endless text, so the size is watched on the way.
      size += name.length + (typeof value === 'string' ? value.length : 1)
      if (size > limits.messageLength) return undefined
      return typeof value === 'bigint' ? value.toString() : (value?._hex ?? value)
    })
  } catch (error) {
    throw invalid('The parameters cannot be written as JSON.', error)
  }
  if (size > limits.messageLength || json.length > limits.messageLength)
    throw failure('over-limit', `The request is longer than the limit of ${limits.messageLength} characters.`)
  return json
}

export function safeInfoOf({ safe, chainId, state }: AddedSafe): object {
  const { threshold, owners, nonce, singleton, modules, fallbackHandler = null, guard = null } = state
  // Never read-only: a wallet can be connected in the review.
  return {
    safeAddress: safe,
    chainId,
    threshold,
    owners,
    isReadOnly: false,
    nonce: Number(nonce),
    implementation: singleton,
    modules: modules.length > 0 ? modules : null,
    fallbackHandler,
    guard,
    version: state.version,
  }
}
