import { setTimeout as sleep } from 'node:timers/promises'
import { type Address, getAddress } from 'viem'
import * as z from 'zod/mini'
import { type Answer, type Asked, type Served, serve } from '../http'
import { Refusal } from './refusal'

/** The parts of a path that its route names in braces. */
export type Params = {
  /** Undefined if the route has no such part. */
  find(name: string): string | undefined
  text(name: string): string
  address(name: string): Address
}
export type Handler = (asked: Asked & { params: Params; query: URLSearchParams }) => object | Promise<object>
export type Exchange = {
  route: string
  path: string
  body: unknown
  status: number
  reply: unknown
  at: number
  authorization?: string
}

const modeRequest = z.object({ mode: z.enum(['normal', 'slow', 'stale', 'rate-limited', 'down', 'lying']) })

type Control = z.infer<typeof modeRequest> & {
  lie?: (reply: unknown, asked: Asked) => unknown
  /** Routes that this server is too old to have. */
  lacks?: RegExp
  exchanges: Exchange[]
}
export type Backend = Control & Served
type RoutedAnswer = Answer & { route?: string }

/** A reply with no body. */
export const empty = (status: number): Response => new Response(null, { status })

function paramsOf(parts: Record<string, string> = {}): Params {
  const find = (name: string) => parts[name] && decodeURIComponent(parts[name])
  function text(name: string): string {
    const value = find(name)
    if (!value) throw new Error(`The route has no part named ${name}.`)
    return value
  }
  return { find, text, address: (name) => getAddress(text(name)) }
}

/**
 * Serves `routes`, keyed as "GET /v1/things/{id}". `mode` makes it slow, stale, rate-limited or down, and `lie` rewrites its
 * replies. From outside a test, POST /sandbox/mode with `{ "mode": "down" }` does the same; "lying" changes every recipient.
 */
export async function startBackend(
  routes: Record<string, Handler>,
  refuse: (refusal: Refusal, route: string) => Answer,
  /** A proxy in front of the routes, which may answer in their place. */
  guard: (next: () => Promise<Answer>) => Promise<Answer> = (next) => next(),
): Promise<Backend> {
  const table = Object.entries(routes).map(([route, handle]) => ({
    route,
    handle,
    pattern: new RegExp(`^${route.replace(/\/$/, '').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}/?$`),
  }))
  const lastReplies = new Map<string, Answer>()
  const control: Control = { mode: 'normal', exchanges: [] }

  async function answer(asked: Asked): Promise<RoutedAnswer> {
    const line = `${asked.method} ${asked.url.pathname}`
    const found = control.lacks?.test(line) ? undefined : table.find(({ pattern }) => pattern.test(line))
    try {
      if (!found) throw new Refusal(404, `Cannot ${line}`)
      const params = paramsOf(found.pattern.exec(line)?.groups)
      const reply = await found.handle({ ...asked, params, query: asked.url.searchParams })
      if (reply instanceof Response) return { route: found.route, status: reply.status }
      const text = JSON.stringify(reply, (_, value) => (typeof value === 'bigint' ? String(value) : value))
      const json: unknown = JSON.parse(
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
    if (path === '/sandbox/mode') {
      const { data } = modeRequest.safeParse(asked.body)
      if (data) control.mode = data.mode
      return { status: data ? 204 : 400 }
    }
    if (control.mode === 'down') return 'drop'
    if (control.mode === 'slow') await sleep(3000)
    const stale = control.mode === 'stale' && asked.method === 'GET' && lastReplies.get(path)
    const reply: RoutedAnswer =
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
