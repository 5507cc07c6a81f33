import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { readHistoryItems } from '../../lib/backends/gateway/history'
import { readBalances } from '../../lib/backends/gateway/replies'
import { createHttp } from '../../lib/backends/http'
import { readPage } from '../../lib/backends/pages'
import { createBudget } from '../../lib/backends/service/budget'
import { fromErrorReport, toErrorReport } from '../../lib/core/errors'
import { formatFiat, readFiat } from '../../lib/core/fiat'
import { totalOf } from '../../lib/domain/backend'
import { openStore } from '../../lib/storage/store'
import { serve } from '../../sandbox/http'
import { memoryArea } from '../support/memoryArea'
import { hasSamples, readSample } from '../support/samples'

afterEach(() => void vi.useRealTimers())

async function serverWith(answer, timeout?) {
  const paths: string[] = []
  const server = await serve(({ url }) => (paths.push(url.pathname + url.search), answer))
  onTestFinished(server.close)
  return { paths, http: createHttp({ name: 'The gateway', baseUrl: `${server.url}/`, timeout }) }
}

test('query parameters are stringified, and null ones are left out', async () => {
  const { http, paths } = await serverWith({ status: 202 })
  expect(
    await http('/a', { query: { trusted: false, limit: 0, cursor: null, none: undefined, text: 'a&b' } }),
  ).toBeUndefined()
  expect(paths).toEqual(['/a?trusted=false&limit=0&text=a%26b'])
})

test.each([
  [{ status: 422, json: { code: 1337, message: 'Invalid nonce' } }, '1337: Invalid nonce'],
  [{ status: 503, json: { other: 1 } }, 'Service Unavailable'],
  [
    { status: 422, json: { nonFieldErrors: ['Tx with nonce=3 already executed'] } },
    'Tx with nonce=3 already executed',
  ],
  [
    { status: 400, json: { signature: ['Signer is not an owner'], origin: ['Too long.'] } },
    'signature: Signer is not an owner origin: Too long.',
  ],
  [{ status: 404, json: { detail: 'Not found.' } }, 'Not found.'],
  [{ status: 401, json: { error_msg: 'Invalid API key' } }, 'Invalid API key'],
  [
    { status: 503, json: { exception: 'Problem connecting to Ethereum network', trace: 'x' } },
    'Problem connecting to Ethereum network',
  ],
  [{ status: 500 }, 'Internal Server Error'],
  [{ body: '<html>' }, 'Invalid response content: OK'],
])('the reply %j gives "%s", with no retry', async (answer, message) => {
  const { http, paths } = await serverWith(answer)
  await expect(http('/a')).rejects.toMatchObject({ message })
  expect(paths).toHaveLength(1)
})

test.each([
  [{ status: 422, json: {} }, 'backend-refused', 422],
  [{ status: 429 }, 'rate-limited', 429],
  [{ status: 502 }, 'backend-unreachable', 502],
  [{ body: '<html>' }, 'bad-reply', 200],
  ['drop', 'backend-unreachable', 0],
])('the reply %j is of kind %s, and keeps it and its status across a port', async (answer, kind, status) => {
  const error = await (await serverWith(answer)).http('/a').catch((thrown) => thrown)
  expect(fromErrorReport(structuredClone(toErrorReport(error)))).toMatchObject({ kind, status })
})

test('a server that never answers times out', async () => {
  await expect((await serverWith(new Promise(() => {}), 50)).http('/a')).rejects.toThrow(
    'did not answer in time',
  )
})

test('after 429, nothing is asked until Retry-After has passed', async () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  const { http, paths } = await serverWith({ status: 429, headers: { 'retry-after': '7' } })
  await expect(http('/a')).rejects.toThrow('is limiting requests. Shards asks it again in 7 s.')
  vi.setSystemTime(Date.now() + 6000)
  await expect(http('/b')).rejects.toThrow('in 1 s')
  vi.setSystemTime(Date.now() + 1000)
  await http('/c').catch(() => {})
  expect(paths).toEqual(['/a', '/c'])
})

test('only the cursor is taken from a next link', () => {
  expect(
    readPage(
      { next: 'https://elsewhere.test/x?trusted=false&cursor=limit%3D20%26offset%3D20', results: [] },
      'cursor',
    ),
  ).toEqual({ items: [], cursor: 'limit=20&offset=20' })
})

test('an unknown kind is shown plainly, and one bad item costs only itself', () => {
  const future = {
    type: 'TRANSACTION',
    transaction: {
      id: 'a',
      txStatus: 'NEW',
      txInfo: { type: 'VaultDeposit', vault: { value: '0x1', logoUri: null }, fee: 3 },
    },
  }
  expect(readHistoryItems([null, future])).toMatchObject([
    { what: { title: 'An entry that Shards cannot read' } },
    {
      status: 'NEW',
      what: {
        title: 'Vault deposit',
        fields: [
          ['type', 'VaultDeposit'],
          ['vault', '0x1'],
          ['fee', '3'],
        ],
      },
    },
  ])
  expect(readBalances({ items: [{ balance: '1.5' }] })).toEqual({ holdings: [], unreadable: 1 })
})

test('prices are read and written with no float', () => {
  expect([readFiat('1.5e-7'), readFiat('NaN')]).toEqual([150_000_000_000n, undefined])
  expect(formatFiat(readFiat('90071992547409931.25') as bigint, 'usd')).toBe('$90,071,992,547,409,931.25')
})

test.runIf(hasSamples).each(['balances-spam', 'balances-929-tokens'])(
  "our total of %s is the gateway's own, to the cent",
  (name) => {
    const reply = readSample(`gateway/${name}.json`)
    const { holdings, unreadable } = readBalances(reply)
    expect([holdings.length, unreadable]).toEqual([reply.items.length, 0])
    expect(formatFiat(totalOf(holdings) as bigint, 'usd')).toBe(
      formatFiat(readFiat(reply.fiatTotal) as bigint, 'usd'),
    )
  },
)

describe("the Transaction Service's limits", () => {
  const day = 86_400
  async function budgetWith(headers: Record<string, number>, hasKey = false) {
    const { usage } = await openStore(memoryArea(), memoryArea())
    vi.useFakeTimers()
    const budget = createBudget(usage, 'https://service.test', () => hasKey)
    await budget.note(
      new Headers(Object.entries(headers).map(([name, value]): [string, string] => [name, String(value)])),
    )
    return budget
  }
  const quota = (limit: number, remaining: number, daysLeft: number) => ({
    'X-RateLimit-Limit': limit,
    'X-RateLimit-Remaining': remaining,
    'X-RateLimit-Reset': daysLeft * day,
  })

  test.each([
    [false, {}, 2],
    [true, {}, 5],
    [true, { ...quota(1e6, 1e6, 30), 'X-Consumer-RPS': 15 }, 15],
  ])('with key %s and the headers %j, a second holds at most %i requests', async (hasKey, headers, most) => {
    const budget = await budgetWith(headers, hasKey)
    const times: number[] = []
    for (let index = 0; index < 20; index++) void budget.waitForTurn().then(() => times.push(Date.now()))
    await vi.runAllTimersAsync()
    const spans = times.slice(most).map((time, index) => time - times[index])
    expect(spans.map((span) => span >= 1000 && span < 1200)).toEqual(Array(20 - most).fill(true))
  })

  test('polling stops well before the quota is used up, whatever the plan, and starts again with the next window', async () => {
    expect((await budgetWith(quota(5000, 4000, 15))).allowsPolling()).toBe(true)
    expect((await budgetWith(quota(1e6, 900_000, 15), true)).allowsPolling()).toBe(true)
    const budget = await budgetWith(quota(5000, 1500, 15))
    expect(budget.allowsPolling()).toBe(false)
    vi.advanceTimersByTime(15 * day * 1000)
    expect(budget.allowsPolling()).toBe(true)
  })
})

test('a reply past the limit is refused', async () => {
  const { http } = await serverWith({ json: 'x'.repeat(20_000_000) })
  await expect(http('/a')).rejects.toThrow('The gateway sent more than the limit of 20 MB.')
})
