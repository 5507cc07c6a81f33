import { stringifyQuery } from '@safe-global/safe-gateway-typescript-sdk/dist/utils.js'
import { minute, rpcPolicy, second } from '../core/constants'
import { asText, isRecord, parseJson } from '../core/json'
import { limits } from '../core/limits'
import { shorten } from '../core/text'

/** `status` is 0 when there was no reply. */
export class HttpError extends Error {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): boolean =>
  error instanceof HttpError && statuses.includes(error.status)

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
}

const longestPause = 60 * minute
const pauseAfterTimeout = 30 * second

function pauseOf(retryAfter: string | null): number {
  const asked = /^\d+$/.test(retryAfter ?? '')
    ? Number(retryAfter) * second
    : Date.parse(retryAfter ?? '') - Date.now()
  return Math.min(longestPause, Number.isNaN(asked) ? minute : asked)
}

function errorText(body: unknown, statusText: string): string {
  if (!isRecord(body)) return statusText
  const code = body.code ?? body.statusCode
  return code !== undefined && body.message !== undefined
    ? shorten(`${asText(code)}: ${asText(body.message)}`, 300)
    : statusText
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
}: Options): Http {
  let pause: { until: number; status: number; reason: string } | undefined

  function pauseFor(milliseconds: number, status: number, reason: string): HttpError {
    pause = { until: Date.now() + milliseconds, status, reason }
    return new HttpError(status, `${reason} Shards asks it again in ${Math.ceil(milliseconds / second)} s.`)
  }

  return async (path, { method, query, body } = {}) => {
    if (pause && Date.now() < pause.until)
      throw pauseFor(pause.until - Date.now(), pause.status, pause.reason)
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
      .catch(() => {
        throw init.signal?.aborted
          ? pauseFor(pauseAfterTimeout, 0, `${name} did not answer in time.`)
          : new HttpError(0, `${name} cannot be reached.`)
      })
    const { ok, status } = response
    if (rateLimitStatuses.includes(status))
      throw pauseFor(pauseOf(response.headers.get('retry-after')), status, `${name} is limiting requests.`)
    if (text === undefined)
      throw new HttpError(status, `${name} sent more than the limit of ${limits.replyBytes / 1_000_000} MB.`)
    // HTTP/2 has no status text.
    const statusText = response.statusText || `HTTP ${status}`
    let parsed: unknown
    try {
      parsed = text.trim() === '' ? undefined : parseJson(text)
    } catch {
      throw new HttpError(status, `Invalid response content: ${statusText}`)
    }
    if (!ok) throw new HttpError(status, errorText(parsed, statusText))
    return parsed
  }
}
