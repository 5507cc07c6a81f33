import { setTimeout as sleep } from 'node:timers/promises'
import { getAddress } from 'viem'
import { type Answer, type Asked, serve } from '../http'
import { Refusal } from './ledger'

export type Handler = (asked: Asked & { params: any; query: URLSearchParams }) => unknown
export type Exchange = {
  route: string
  path: string
  body: unknown
  status: number
  reply: unknown
  at: number
  authorization?: string
}

/** A reply with no body. */
export const empty = (status: number) => ({ emptyWithStatus: status })

/**
 * Serves `routes`, keyed as "GET /v1/things/{id}". `mode` makes it slow, stale, rate-limited or down, and `lie` rewrites its
 * replies. From outside a test, POST /sandbox/mode with `{ "mode": "down" }` does the same; "lying" changes every recipient.
 */
export async function startBackend(
  routes: Record<string, Handler>,
  refuse: (refusal: Refusal, route: string) => Answer,
  /** A proxy in front of the routes, which may answer in their place. */
  guard: (next: () => Promise<Answer>) => Promise<Answer> = (next) => next(),
) {
  const table = Object.entries(routes).map(([route, handle]) => ({
    route,
    handle,
    pattern: new RegExp(`^${route.replace(/\/$/, '').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}/?$`),
  }))
  const lastReplies = new Map<string, Answer>()
  const control = {
    mode: 'normal' as 'normal' | 'slow' | 'stale' | 'rate-limited' | 'down' | 'lying',
    lie: undefined as ((reply: any, asked: Asked) => unknown) | undefined,
    /** Routes that this server is too old to have. */
    lacks: undefined as RegExp | undefined,
    exchanges: [] as Exchange[],
  }

  async function answer(asked: Asked): Promise<Answer & { route?: string }> {
    const line = `${asked.method} ${asked.url.pathname}`
    const found = control.lacks?.test(line) ? undefined : table.find(({ pattern }) => pattern.test(line))
    try {
      if (!found) throw new Refusal(404, `Cannot ${line}`)
      const params = Object.fromEntries(
        Object.entries(found.pattern.exec(line)?.groups ?? {}).map(([name, value]) => [
          name,
          /address$/i.test(name) ? getAddress(value) : decodeURIComponent(value),
        ]),
      )
      const reply: any = await found.handle({ ...asked, params, query: asked.url.searchParams })
      if (reply.emptyWithStatus) return { route: found.route, status: reply.emptyWithStatus }
      const text = JSON.stringify(reply, (_, value) => (typeof value === 'bigint' ? String(value) : value))
      const json = JSON.parse(
        control.mode === 'lying'
          ? text.replace(/("to":(?:\{"value":)?)"0x\w{40}"/g, `$1"0x${'6'.repeat(40)}"`)
          : text,
      )
      return { route: found.route, json: control.lie?.(json, asked) ?? json }
    } catch (error) {
      if (error instanceof Refusal)
        return { route: found?.route, status: error.status, ...refuse(error, found?.route ?? '') }
      throw error
    }
  }

  const served = await serve(async (asked) => {
    const path = asked.url.pathname + asked.url.search
    if (path === '/sandbox/mode') return Object.assign(control, { mode: asked.body.mode }) && { status: 204 }
    if (control.mode === 'down') return 'drop'
    if (control.mode === 'slow') await sleep(3000)
    const stale = control.mode === 'stale' && asked.method === 'GET' && lastReplies.get(path)
    const reply: Awaited<ReturnType<typeof answer>> =
      control.mode === 'rate-limited'
        ? { status: 429, headers: { 'retry-after': '1' }, body: 'Too Many Requests' }
        : stale || (await guard(() => answer(asked)))
    if (asked.method === 'GET' && !reply.status) lastReplies.set(path, reply)
    control.exchanges.push({
      route: reply.route ?? '',
      path,
      body: asked.body,
      status: reply.status ?? 200,
      reply: reply.json,
      at: Date.now(),
      authorization: asked.request.headers.authorization,
    })
    return reply
  })
  return Object.assign(control, served)
}
