import { setTimeout as sleep } from 'node:timers/promises'
import { type Answer, post, serve } from './http'

type Call = { id: number; method: string; params: any[] }

/** A node in front of anvil that records its calls, and can be slow, down or wrong. */
export async function startNodeProxy(target: string) {
  const control = {
    calls: [] as (Call & { path: string })[],
    delay: 0,
    /** Answers in place of the node, unless it returns nothing. */
    intercept: undefined as ((call: Call, path: string) => any) | undefined,
  }
  async function answer(call: Call, path: string) {
    control.calls.push({ ...call, path })
    return (await control.intercept?.(call, path)) ?? post(target, call)
  }
  const served = await serve(async ({ body, url }): Promise<Answer | 'drop'> => {
    if (control.delay) await sleep(control.delay)
    if (Array.isArray(body))
      return { json: await Promise.all(body.map((call) => answer(call, url.pathname))) }
    const reply = await answer(body, url.pathname)
    return reply === 'drop' || reply.status ? reply : { json: { jsonrpc: '2.0', id: body.id, ...reply } }
  })
  return Object.assign(control, served)
}
