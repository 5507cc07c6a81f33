import { withRetry } from 'viem'
import { minute, rpcPolicy } from '../core/constants'
import { CodedError, failure, isKind, messageOf } from '../core/errors'
import { revertReason } from '../safe/revert'
import { createEndpoint } from './endpoint'
import { createLanes, type Lane } from './lanes'

export type Node = {
  chainId: number
  /**
   * Rejects with 'node-refused', which has the node's own code and data, with 'rate-limited' or with 'node-unreachable'.
   * Only the first says anything of the request. None names a URL, so a dapp may see them.
   * With no lane it is taken for a site's. Shards' own questions go through `send`.
   */
  request(method: string, params?: unknown, lane?: Lane): Promise<unknown>
  /** Set by `pinTo`. */
  block?: bigint
  /** Set by `inBulk`. */
  lane?: Lane
}

type Policy = { timeout: number; retryCount: number; retryDelay: number }

type Options = {
  /** Asks each URL for its chain before believing it. */
  checksChain?: boolean
  /** Hears what is wrong with the URL at `index`, whenever that changes. */
  onFault?(index: number, fault: string | undefined): void
}

/** For the user's own screens: the message of a failed request, with the host that was at fault. */
export const withHostAtFault = (error: unknown): string =>
  error instanceof CodedError && isKind(error.cause, 'node-unreachable', 'rate-limited')
    ? `${error.message} ${messageOf(error.cause)}`
    : messageOf(error)

/**
 * A chain's URLs as one node. viem's `fallback` would report only the last URL's error, which can hide an answer behind a
 * dead spare, and it reorders URLs only by pinging them for ever.
 */
export function createNode(
  chain: { id: number; name: string },
  urls: readonly string[],
  { timeout, retryCount, retryDelay }: Policy = rpcPolicy,
  { checksChain = false, onFault }: Options = {},
): Node {
  const endpoints = urls.map((url, index) => ({ ...createEndpoint(url, timeout), index, restsUntil: 0 }))
  const lanes = createLanes()
  const faults = new Map<number, string | undefined>()

  function report(index: number, fault?: string): void {
    if (!faults.has(index) || faults.get(index) !== fault) onFault?.(index, fault)
    faults.set(index, fault)
  }

  // A node that has just failed goes last, or every request would wait out its time-out.
  const isResting = ({ restsUntil }: { restsUntil: number }): number => Number(performance.now() < restsUntil)

  async function askEach(method: string, params: unknown): Promise<unknown> {
    const errors: unknown[] = []
    for (const endpoint of endpoints.toSorted((a, b) => isResting(a) - isResting(b))) {
      try {
        if (checksChain) await endpoint.check(chain.id)
        const result = await endpoint.request(method, params)
        report(endpoint.index)
        endpoint.restsUntil = 0
        return result
      } catch (error) {
        const isAnswer = isKind(error, 'node-refused')
        report(endpoint.index, isAnswer ? undefined : messageOf(error))
        if (isAnswer && revertReason(error)) throw error
        if (isKind(error, 'node-unreachable')) endpoint.restsUntil = performance.now() + minute
        errors.push(error)
      }
    }
    throw errors.findLast((error) => isKind(error, 'node-refused')) ?? unanswered(errors)
  }

  function unanswered(errors: unknown[]): CodedError {
    const cause = errors.find((error) => isKind(error, 'rate-limited')) ?? errors[0]
    const details = { cause, status: cause instanceof CodedError ? cause.status : undefined }
    const say = (kind: 'rate-limited' | 'node-unreachable', words: string): CodedError =>
      failure(kind, `The node for ${chain.name} ${words}`, details)
    if (isKind(cause, 'rate-limited'))
      return say(
        'rate-limited',
        'is limiting requests. Try again later, or choose another node in the options.',
      )
    return details.status === 401 || details.status === 403
      ? say('node-unreachable', 'does not let Shards in. Check its address and its key in the options.')
      : say('node-unreachable', 'cannot be reached. Check your connection, or the node in the options.')
  }

  /** Until the first of the paused URLs may be asked again. */
  function nextDelay(): number {
    const pauses = endpoints.map(({ pauseLeft }) => pauseLeft()).filter((pause) => pause > 0)
    return retryDelay + (pauses.length > 0 ? Math.min(...pauses) : 0)
  }

  function request(method: string, params: unknown = [], lane: Lane = 'site'): Promise<unknown> {
    // A rate limit is waited out for as long as a slow reply would be.
    const deadline = performance.now() + timeout
    function attempt(): Promise<unknown> {
      const queuedAt = performance.now()
      return lanes[lane](() =>
        // Or a long line at a silent node would wait out one time-out after another.
        performance.now() - queuedAt > timeout && endpoints.every(isResting)
          ? Promise.reject(unanswered([]))
          : askEach(method, params),
      )
    }
    return withRetry(attempt, {
      retryCount: Number.POSITIVE_INFINITY,
      delay: nextDelay,
      shouldRetry: ({ count, error }) =>
        isKind(error, 'rate-limited')
          ? performance.now() + nextDelay() < deadline
          : isKind(error, 'node-unreachable') && count < retryCount,
    })
  }

  return { chainId: chain.id, request }
}
