import { describe, expect, onTestFinished, test } from 'vitest'
import { WebSocketServer } from 'ws'
import { builtInChains, nodeUrls } from '../../lib/core/chains'
import { rpcPolicy } from '../../lib/core/constants'
import { toErrorData } from '../../lib/core/errors'
import { estimateFees } from '../../lib/node/fees'
import { isForkUrl } from '../../lib/node/forks'
import { createNode } from '../../lib/node/node'
import { serve } from '../../sandbox/http'
import { overRateLimit, refusal } from '../support/nodeProxy'

const chain = { id: 1, name: 'Ethereum' }

async function nodes(replies: Record<string, any>, policy?) {
  const asked: string[] = []
  const server = await serve(({ url }) => {
    asked.push(url.pathname.slice(1))
    const reply = replies[url.pathname.slice(1)]
    return typeof reply === 'function' ? reply(url) : reply
  })
  onTestFinished(server.close)
  return {
    asked,
    node: createNode(
      chain,
      Object.keys(replies).map((path) => `${server.url}/${path}`),
      policy,
    ),
  }
}

test('each of the ten chains lists nodes that need no key, and its keyed node first when there is a key', () => {
  expect(builtInChains.map(({ id }) => id)).toEqual([
    1, 10, 56, 100, 137, 8453, 42161, 43114, 11155111, 84532,
  ])
  for (const each of builtInChains) {
    expect(nodeUrls(each, '').join()).toMatch(/^https:\/\/[^{]+$/)
    expect(nodeUrls(each, 'k/1')).toEqual([expect.stringMatching(/\/k%2F1$/), ...each.rpcUrls])
  }
})

test.each([
  ['refuses the key', { status: 401, json: { error: { code: -32600, message: 'Must be authenticated' } } }],
  ['is down', { status: 503, body: 'down' }],
  ['answers with a web page', { body: '<html>' }],
  ['never answers', new Promise(() => {})],
])('falls back to the public node when the first %s', async (_, keyed) => {
  const { node } = await nodes({ keyed, open: { json: { result: '0x7' } } }, { ...rpcPolicy, timeout: 300 })
  expect(await node.request('eth_blockNumber')).toBe('0x7')
})

test('has a time-out of 10 s, retries twice after 100 ms or more, and keeps the URL out of its error', async () => {
  expect(rpcPolicy).toEqual({ timeout: 10_000, retryCount: 2, retryDelay: 100 })
  const times: number[] = []
  const { node, asked } = await nodes({ secret: () => (times.push(performance.now()), 'drop') })
  await expect(node.request('eth_blockNumber')).rejects.toMatchObject({
    code: 4901,
    message: expect.not.stringContaining('secret'),
  })
  expect(asked).toHaveLength(3)
  // A timer may fire up to a millisecond early.
  expect(Math.min(times[1] - times[0], times[2] - times[1])).toBeGreaterThanOrEqual(99)
})

test("a revert is final, and keeps the node's code and data", async () => {
  const error = { code: 3, message: 'execution reverted', data: '0xabcd' }
  const { node, asked } = await nodes({ first: { json: { error } }, second: { json: { result: '0x' } } })
  await expect(node.request('eth_call')).rejects.toMatchObject(error)
  expect(asked).toEqual(['first'])
})

test('a socket that closes before its answer counts as a node that cannot be reached', async () => {
  const { url, server, close } = await serve(() => ({ status: 404 }))
  onTestFinished(close)
  let heard = 0
  new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', () => (heard++, socket.close())),
  )
  await expect(createNode(chain, [url.replace('http', 'ws')]).request('eth_chainId')).rejects.toMatchObject({
    code: 4901,
  })
  expect(heard).toBeGreaterThan(0)
})

test('a socket that cannot be opened counts as a node that cannot be reached', async () => {
  const server = await serve(() => ({ status: 404 }))
  server.close()
  await expect(
    createNode(chain, [server.url.replace('http', 'ws')]).request('eth_chainId'),
  ).rejects.toMatchObject({ code: 4901 })
})

test.each([401, 403])('a bare HTTP %i points at the key, and not at the connection', async (status) => {
  const { node } = await nodes({ only: { status } })
  await expect(node.request('eth_chainId')).rejects.toThrow('Check its address and its key')
})

test.each([400, 403])(
  "a JSON-RPC error with HTTP %i is the node's answer, and is not asked again",
  async (status) => {
    const error = { code: -32005, message: 'query returned more than 10000 results', data: { to: '0x10' } }
    const { node, asked } = await nodes({ only: { status, json: { error } } })
    await expect(node.request('eth_getLogs')).rejects.toMatchObject({
      ...error,
      kind: 'node-refused',
      status,
    })
    expect(asked).toHaveLength(1)
  },
)

test("one node's answer is not hidden by a dead spare", async () => {
  const { node } = await nodes({ first: refusal(400, -32602, 'too wide'), spare: 'drop' })
  await expect(node.request('eth_getLogs')).rejects.toMatchObject({ kind: 'node-refused', code: -32602 })
})

test('a redirect is not followed', async () => {
  let visits = 0
  const elsewhere = await serve(() => ({ json: { result: ++visits } }))
  onTestFinished(elsewhere.close)
  const { node } = await nodes({ moved: { status: 307, headers: { location: elsewhere.url } } })
  await expect(node.request('eth_blockNumber')).rejects.toMatchObject({ kind: 'node-unreachable' })
  expect(visits).toBe(0)
})

test("a node's error that quotes its URL or key reaches a dapp without them", async () => {
  const key = 'Abcdef0123456789'
  const { node } = await nodes({
    [`v2/${key}`]: (url) => ({
      status: 403,
      json: { error: { code: -32600, message: `${url} is not enabled`, data: { see: [`apps/${key}`] } } },
    }),
  })
  expect(await node.request('eth_call').catch(toErrorData)).toEqual({
    code: -32600,
    message: '… is not enabled',
    data: { see: ['apps/…'] },
  })
})

describe('a rate limit', () => {
  test('is waited out for as long as Retry-After says, with nothing asked meanwhile', async () => {
    const times: number[] = []
    const { node } = await nodes({
      only: () => (times.push(Date.now()) === 1 ? overRateLimit(2) : { json: { result: '0x7' } }),
    })
    expect(await node.request('eth_blockNumber')).toBe('0x7')
    expect(times).toHaveLength(2)
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(2000)
  })

  test.each([
    ['a JSON-RPC error', overRateLimit(60)],
    ['a page of text', { status: 429, headers: { 'retry-after': '60' }, body: 'Slow down' }],
    [
      'a 403 with a date',
      { status: 403, headers: { 'retry-after': new Date(Date.now() + 600_000).toUTCString() } },
    ],
    ['a 200', refusal(200, -32005, 'project ID request rate exceeded', { 'retry-after': '60' })],
  ])('that is long, sent as %s, fails at once and spares the node', async (_, only) => {
    const { node, asked } = await nodes({ only })
    for (const method of ['eth_blockNumber', 'eth_gasPrice'])
      await expect(node.request(method)).rejects.toMatchObject({ kind: 'rate-limited', code: -32005 })
    expect(asked).toHaveLength(1)
  })

  test('sends requests to the next node while it lasts', async () => {
    const { node, asked } = await nodes({ first: overRateLimit(60), second: { json: { result: '0x7' } } })
    await node.request('eth_blockNumber')
    await node.request('eth_blockNumber')
    expect(asked).toEqual(['first', 'second', 'second'])
  })

  test('in a contract is a revert', async () => {
    const { node } = await nodes({ only: refusal(200, 3, 'execution reverted: rate limit exceeded') })
    await expect(node.request('eth_call')).rejects.toMatchObject({ kind: 'node-refused', code: 3 })
  })
})

test("Tenderly's virtual networks count as forks, and its real nodes do not", () => {
  const urls = ['https://virtual.mainnet.rpc.tenderly.co/id', 'https://mainnet.gateway.tenderly.co/key']
  expect(urls.map(isForkUrl)).toEqual([true, false])
})

describe('fees', () => {
  const block = { number: '0x1', hash: `0x${'0'.repeat(64)}`, timestamp: '0x1', gasLimit: '0x1' }
  const feesWith = (replies) => estimateFees({ chainId: 1, request: async (method) => replies[method] })

  test('a chain with no base fee gets 120% of its gas price', async () => {
    expect(await feesWith({ eth_getBlockByNumber: block, eth_gasPrice: '0x3e8' })).toEqual({
      gasPrice: 1200n,
    })
  })

  test('a fee cap above 2^256-1 is refused', async () => {
    await expect(
      feesWith({ eth_getBlockByNumber: { ...block, baseFeePerGas: `0x${'f'.repeat(64)}` } }),
    ).rejects.toThrow('2^256-1')
  })
})
