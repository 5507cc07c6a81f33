import { getHttpRpcClient, getWebSocketRpcClient } from 'viem/utils'
import { minute, rpcPolicy } from '../core/constants'
import { CodedError, codes, type ErrorData, fromErrorData, toErrorData } from '../core/errors'
import { isRecord } from '../core/json'
import { sleep, withDeadline } from '../core/time'
import { revertReason } from '../safe/revert'

export type Node = {
  chainId: number
  /** Rejects with the node's own code and data, or with 4901 when no node answers. */
  request(method: string, params?: unknown): Promise<unknown>
}

type Body = { method: string; params: unknown }
type Policy = { timeout: number; retryCount: number; retryDelay: number }

async function overSocket(url: string, body: Body, timeout: number): Promise<unknown> {
  // No keep-alive: pings would stop the worker from ever sleeping.
  const connecting = getWebSocketRpcClient(url, { keepAlive: false, reconnect: false })
  const client = await withDeadline(connecting, timeout, () => new Error('The socket did not open.'))
  return client.requestAsync({ body, timeout })
}

async function exchange(
  url: string,
  body: Body,
  timeout: number,
): Promise<{ result: unknown } | { error: ErrorData }> {
  const reply = await (url.startsWith('ws')
    ? overSocket(url, body, timeout)
    : withDeadline(
        getHttpRpcClient(url, { timeout, fetchOptions: { credentials: 'omit' } }).request({ body }),
        timeout,
        () => new Error('The reply stalled.'),
      ))
  if (isRecord(reply) && reply.error) return { error: toErrorData(reply.error) }
  if (isRecord(reply) && 'result' in reply) return { result: reply.result }
  throw new Error('The reply is not JSON-RPC.')
}

const isRateLimit = ({ code, message }: ErrorData): boolean =>
  code === 429 || /rate.?limit|too many requests/i.test(message)

export function createNode(
  chain: { id: number; name: string },
  urls: readonly string[],
  policy: Policy = rpcPolicy,
): Node {
  const failedAt = new Map<string, number>()
  // A node that has just failed goes last, or every request would wait out its time-out.
  const isResting = (url: string): number => Number(Date.now() - (failedAt.get(url) ?? 0) < minute)

  async function request(method: string, params: unknown = []): Promise<unknown> {
    for (let attempt = 0; ; attempt++) {
      let refusal: ErrorData | undefined
      for (const url of urls.toSorted((a, b) => isResting(a) - isResting(b))) {
        const reply = await exchange(url, { method, params }, policy.timeout).catch(
          () => void failedAt.set(url, Date.now()),
        )
        if (!reply) continue
        if ('result' in reply) return reply.result
        if (revertReason(reply.error)) throw fromErrorData(reply.error)
        refusal = reply.error
      }
      const isLast = attempt >= policy.retryCount
      if (refusal && (isLast || !isRateLimit(refusal))) throw fromErrorData(refusal)
      // The URL stays out of the message: it may hold a key, and dapps see this error.
      if (isLast)
        throw new CodedError(
          codes.nodeUnreachable,
          `The node for ${chain.name} cannot be reached. Check your connection, or the node in the options.`,
        )
      await sleep(policy.retryDelay)
    }
  }

  return { chainId: chain.id, request }
}
