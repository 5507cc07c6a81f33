import { describe, expect, onTestFinished, test } from 'vitest'
import { builtInChains, nodeUrls } from '../../lib/core/chains'
import { rpcPolicy } from '../../lib/core/constants'
import { estimateFees } from '../../lib/node/fees'
import { createNode } from '../../lib/node/node'
import { serve } from '../sandbox/http'

const chain = { id: 1, name: 'Ethereum' }

async function nodes(replies: Record<string, any>, policy?) {
  const asked: string[] = []
  const server = await serve(({ url }) => {
    asked.push(url.pathname.slice(1))
    return replies[url.pathname.slice(1)]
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

test('ten chains work with no key, and the keyed node comes first when there is one', () => {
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

test('waits 10 s, retries twice after 100 ms, and keeps the URL out of its error', async () => {
  expect(rpcPolicy).toEqual({ timeout: 10_000, retryCount: 2, retryDelay: 100 })
  const { node, asked } = await nodes({ secret: 'drop' })
  await expect(node.request('eth_blockNumber')).rejects.toMatchObject({
    code: 4901,
    message: expect.not.stringContaining('secret'),
  })
  expect(asked).toHaveLength(3)
})

test("a revert is final, and keeps the node's code and data", async () => {
  const error = { code: 3, message: 'execution reverted', data: '0xabcd' }
  const { node, asked } = await nodes({ first: { json: { error } }, second: { json: { result: '0x' } } })
  await expect(node.request('eth_call')).rejects.toMatchObject(error)
  expect(asked).toEqual(['first'])
})

test('a closed socket counts as a node that cannot be reached', async () => {
  const server = await serve(() => ({ status: 404 }))
  server.close()
  await expect(
    createNode(chain, [server.url.replace('http', 'ws')]).request('eth_chainId'),
  ).rejects.toMatchObject({ code: 4901 })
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
