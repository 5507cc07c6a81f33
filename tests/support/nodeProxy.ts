import { setTimeout as sleep } from 'node:timers/promises'
import { type Answer, post, serve } from '../../sandbox/http'

type Call = { id: number; method: string; params: any[] }

/** A JSON-RPC error under an HTTP status, as OP's proxyd sends them. */
export const refusal = (
  status: number,
  code: number,
  message: string,
  headers?: Answer['headers'],
): Answer => ({
  status,
  headers,
  json: { jsonrpc: '2.0', id: null, error: { code, message } },
})

export const overRateLimit = (seconds: number): Answer =>
  refusal(429, -32016, 'over rate limit', { 'retry-after': String(seconds) })

/** An `intercept` for a public node: it allows only some methods, short ranges of logs, and so many requests a second. */
export function publicNode({ perSecond, mostBlocks }: { perSecond: number; mostBlocks: number }) {
  const refused = { methods: 0, ranges: 0, rate: 0 }
  let window = { since: 0, count: 0 }
  function intercept({ method, params }: Call) {
    if (Date.now() - window.since >= 1000) window = { since: Date.now(), count: 0 }
    if (++window.count > perSecond) return ++refused.rate && overRateLimit(1)
    if (method === 'eth_simulateV1' || !method.startsWith('eth_'))
      return ++refused.methods && refusal(403, -32001, 'rpc method is not whitelisted')
    if (method === 'eth_getLogs' && params[0].toBlock - params[0].fromBlock >= mostBlocks)
      return ++refused.ranges && refusal(400, -32602, `block range greater than ${mostBlocks} max`)
    return undefined
  }
  return { intercept, refused }
}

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

/** An `intercept` for a node that lacks `eth_simulateV1`, as Avalanche's do. */
export const noSimulation = ({ method }: Call) =>
  method === 'eth_simulateV1' ? { error: { code: -32601, message: 'Method not found' } } : undefined
