import { BaseError, HttpRequestError, ResponseBodyTooLargeError, RpcRequestError } from 'viem'
import { type CodedError, type ErrorData, failure, toErrorData } from '../core/errors'
import { revertReason } from '../safe/revert'

// No code marks a rate limit: -32005 also stands for a range of blocks that is too wide.
const limitWords =
  /rate.?limit|too many requests|request (rate|limit|count)|compute units|(over|exceeded.*) capacity|quota/i

/** A shorter part of a URL is a word such as "v2" or "ethereum", and no key. */
const shortestKey = 10

/** Some nodes quote the URL or the key in an error, and dapps are given these errors. */
function withoutUrl(answer: ErrorData, url: string): ErrorData {
  const { host, pathname, search, username, password } = new URL(url)
  const keys = [pathname, search, username, password]
    .flatMap((part) => part.split(/[/?&=]/))
    .filter((part) => part.length >= shortestKey)
  const secrets = [url, host, ...keys]
  return JSON.parse(JSON.stringify(answer), (_, value: unknown) =>
    typeof value === 'string' ? secrets.reduce((text, secret) => text.replaceAll(secret, '…'), value) : value,
  )
}

function causeOf<T>(error: unknown, type: new (...args: never[]) => T): T | undefined {
  const found = error instanceof BaseError ? error.walk((each) => each instanceof type) : undefined
  return found instanceof type ? found : undefined
}

/**
 * Sorts what viem threw into the node's own answer, a rate limit, or no answer. The last two name the host, so they are
 * for the user and not for a dapp.
 */
export function readError(cause: unknown, url: string): CodedError {
  const rpcError = causeOf(cause, RpcRequestError)
  const { status, headers } = rpcError ?? causeOf(cause, HttpRequestError) ?? {}
  const answer = rpcError && withoutUrl(toErrorData(rpcError.cause), url)
  const details = { status, cause }
  const subject = `The node at ${new URL(url).host}`

  // This comes first because a contract may give "rate limit" as its reason.
  if (answer && revertReason(answer))
    return failure('node-refused', answer.message, { ...answer, ...details })
  if (
    [status, answer?.code].includes(429) ||
    headers?.has('retry-after') ||
    limitWords.test(answer?.message ?? '')
  )
    return failure('rate-limited', `${subject} is limiting requests.`, details)
  // Proxies send a node's errors with 400 or 403. A 5xx says that the proxy could not reach it.
  if (answer && status !== 401 && (status ?? 200) < 500)
    return failure('node-refused', answer.message, { ...answer, ...details })
  if (status === 413 || causeOf(cause, ResponseBodyTooLargeError))
    return failure('node-refused', 'The request or its reply is too large.', details)
  return failure(
    'node-unreachable',
    status === 401 || status === 403
      ? `${subject} refuses access (HTTP ${status}). Check its key.`
      : `${subject} does not answer${status ? ` (HTTP ${status})` : ''}.`,
    details,
  )
}
