import { http, webSocket } from 'viem'
import { second } from '../core/constants'
import { CodedError, failure, isKind, messageOf } from '../core/errors'
import { parseReply, retryAfter } from '../core/replies'
import { chainId } from '../core/schemas'
import { withDeadline } from '../core/time'
import { readError } from './readError'

/** One URL of a node. It asks once, and never during a pause that the node asked for. */
export type Endpoint = {
  request(method: string, params?: unknown): Promise<unknown>
  /** Rejects, naming the host, unless the node lets Shards in and serves this chain. Only a yes is remembered. */
  check(expectedId: number): Promise<void>
  /** In milliseconds. */
  pauseLeft(): number
}

/** For a rate limit that names no time. Most are counted by the second. */
const usualPause = second

export function createEndpoint(url: string, timeout: number): Endpoint {
  const subject = `The node at ${new URL(url).host}`
  // By `performance.now()`, which a change of the computer's date does not move.
  let pausedUntil = 0
  const pauseLeft = (): number => Math.max(0, pausedUntil - performance.now())
  let checking: Promise<void> | undefined

  function notePause({ headers }: Response): void {
    const pause = retryAfter(headers)
    if (pause) pausedUntil = Math.max(pausedUntil, performance.now() + pause)
  }

  const transport = (
    /^ws/i.test(url)
      ? // Keep-alive pings would stop the worker from ever sleeping.
        webSocket(url, { keepAlive: false, reconnect: false })
      : // A redirect could lead to a host that the options do not list.
        http(url, { fetchOptions: { credentials: 'omit', redirect: 'error' }, onFetchResponse: notePause })
  )({ retryCount: 0, timeout })

  async function request(method: string, params: unknown = []): Promise<unknown> {
    if (pauseLeft() > 0) throw failure('rate-limited', `${subject} is limiting requests.`)
    try {
      // viem's own time-out does not cover the opening of a socket.
      return await withDeadline(transport.request({ method, params }), timeout, () => new Error('Timed out.'))
    } catch (cause) {
      const error = readError(cause, url)
      if (isKind(error, 'rate-limited') && pauseLeft() === 0) pausedUntil = performance.now() + usualPause
      // A 403 may be for this method alone, or for a key that was revoked. The next check tells which.
      if (error.status === 403) checking = undefined
      throw error
    }
  }

  async function checkChain(expectedId: number): Promise<void> {
    const reported = await request('eth_chainId')
      .then((reply) => parseReply(chainId, reply, 'Its chain id'))
      .catch((cause: unknown) => {
        if (!isKind(cause, 'node-refused', 'bad-reply')) throw cause
        const status = cause instanceof CodedError ? cause.status : undefined
        throw failure('node-unreachable', `${subject} cannot be used: ${messageOf(cause)}`, { status, cause })
      })
    if (reported !== expectedId)
      throw failure('node-unreachable', `${subject} serves chain ${reported}, not ${expectedId}.`)
  }

  return {
    request,
    check: (expectedId) =>
      (checking ??= checkChain(expectedId).catch((error: unknown) => {
        checking = undefined
        throw error
      })),
    pauseLeft,
  }
}
