import { stringifyQuery } from '@safe-global/safe-gateway-typescript-sdk/dist/utils.js'
import { minute, rpcPolicy, second } from '../core/constants'
import { CodedError, failure } from '../core/errors'
import { parseJson } from '../core/json'
import { limits } from '../core/limits'
import { retryAfter } from '../core/replies'
import { reasonOf } from './reasons'

/** The status of a backend's error is 0 when there was no reply. */
export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof CodedError && statuses.some((status) => status === error.status)

export type HttpRequest = {
  method?: 'POST' | 'DELETE'
  query?: Record<string, string | number | boolean | null | undefined>
  body?: unknown
}
export type Http = (path: string, request?: HttpRequest) => Promise<unknown>

type Options = {
  name: string
  baseUrl: string
  headers?: Record<string, string>
  timeout?: number
  rateLimitStatuses?: number[]
  /** Sees the headers of every reply, a refusal's too. */
  onHeaders?(headers: Headers): Promise<void>
}

const pauseAfterTimeout = 30 * second

type Pause = { until: number; kind: 'rate-limited' | 'backend-unreachable'; status: number; reason: string }

const pauseError = ({ until, kind, status, reason }: Pause, cause?: unknown): CodedError =>
  failure(kind, `${reason} Shards asks it again in ${Math.ceil((until - Date.now()) / second)} s.`, {
    status,
    cause,
  })

function readBody(text: string): { json?: unknown; fault?: unknown } {
  try {
    return { json: text.trim() === '' ? undefined : parseJson(text) }
  } catch (fault) {
    return { fault }
  }
}

/** Nothing means that the body is past the limit. The rest of it is then not read. */
async function textOf({ body }: Response): Promise<string | undefined> {
  const reader = body?.getReader()
  const parts: Uint8Array<ArrayBuffer>[] = []
  let size = 0
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    size += part.value.length
    if (size > limits.replyBytes) return void reader?.cancel()
    parts.push(part.value)
  }
  return new Blob(parts).text()
}

/** JSON over HTTP, with what the gateway SDK's own transport lacks: a time-out, the status, and a pause after 429. */
export function createHttp({
  name,
  baseUrl,
  headers,
  timeout = rpcPolicy.timeout,
  rateLimitStatuses = [429],
  onHeaders,
}: Options): Http {
  let pause: Pause | undefined

  return async (path, { method, query, body } = {}) => {
    if (pause && Date.now() < pause.until) throw pauseError(pause)
    const init: RequestInit = {
      method,
      headers: { ...headers, ...(body ? { 'content-type': 'application/json' } : {}) },
      body: body ? JSON.stringify(body) : undefined,
      credentials: 'omit',
      cache: 'no-store',
      // A redirect could lead to a host that the options do not list.
      redirect: 'error',
      signal: AbortSignal.timeout(timeout),
    }
    const [response, text] = await fetch(
      `${baseUrl.replace(/\/+$/, '')}${path}${stringifyQuery(query as Parameters<typeof stringifyQuery>[0])}`,
      init,
    )
      .then(async (reply) => [reply, await textOf(reply)] as const)
      .catch((cause: unknown) => {
        const kind = 'backend-unreachable'
        if (!init.signal?.aborted) throw failure(kind, `${name} cannot be reached.`, { status: 0, cause })
        pause = {
          until: Date.now() + pauseAfterTimeout,
          kind,
          status: 0,
          reason: `${name} did not answer in time.`,
        }
        throw pauseError(pause, cause)
      })
    await onHeaders?.(response.headers)
    const { ok, status } = response
    const { json, fault } = readBody(text ?? '')
    if (rateLimitStatuses.includes(status)) {
      const told = reasonOf(json)
      pause = {
        until: Date.now() + (retryAfter(response.headers) ?? minute),
        kind: 'rate-limited',
        status,
        reason: `${name} is limiting requests${told && `: "${told}"`}.`,
      }
      throw pauseError(pause)
    }
    if (text === undefined)
      throw failure('bad-reply', `${name} sent more than the limit of ${limits.replyBytes / 1_000_000} MB.`, {
        status,
      })
    // HTTP/2 has no status text.
    const statusText = response.statusText || `HTTP ${status}`
    if (fault) throw failure('bad-reply', `Invalid response content: ${statusText}`, { status, cause: fault })
    if (!ok)
      throw failure(status >= 500 ? 'backend-unreachable' : 'backend-refused', reasonOf(json) || statusText, {
        status,
      })
    return json
  }
}

/** Whether a request found its subject. Any failure but 404 says nothing, and is passed on. */
export const isFound = (request: Promise<unknown>): Promise<boolean> =>
  request.then(
    () => true,
    (error: unknown) => (hasStatus(error, 404) ? false : Promise.reject(error)),
  )
