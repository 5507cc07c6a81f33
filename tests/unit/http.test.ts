import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { readHistoryItems } from '../../lib/backends/gateway/history'
import { readBalances } from '../../lib/backends/gateway/replies'
import { createHttp } from '../../lib/backends/http'
import { readPage } from '../../lib/backends/pages'
import { createBudget, monthOf } from '../../lib/backends/service/budget'
import { formatFiat, readFiat } from '../../lib/core/fiat'
import { totalOf } from '../../lib/protocol/backend'
import { openStore } from '../../lib/storage/store'
import { serve } from '../sandbox/http'
import { memoryArea } from '../sandbox/memoryArea'
import { hasSamples, readSample } from '../sandbox/samples'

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
  [{ status: 500 }, 'Internal Server Error'],
  [{ body: '<html>' }, 'Invalid response content: OK'],
])('the reply %j gives "%s", with no retry', async (answer, message) => {
  const { http, paths } = await serverWith(answer)
  await expect(http('/a')).rejects.toMatchObject({ message })
  expect(paths).toHaveLength(1)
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
  async function budgetAt(date: string, count: number, hasKey = false) {
    const { usage } = await openStore(memoryArea(), memoryArea())
    vi.useFakeTimers({ now: new Date(date) })
    await usage.put({ id: monthOf(Date.now()), count })
    return { usage, budget: createBudget(usage, () => hasKey, true) }
  }

  test.each([
    [false, 2],
    [true, 5],
  ])('with key %s, a second holds at most %i requests', async (hasKey, most) => {
    const { budget, usage } = await budgetAt('2030-01-10', 0, hasKey)
    const times: number[] = []
    for (let index = 0; index < 12; index++) void budget.spend().then(() => times.push(Date.now()))
    await vi.runAllTimersAsync()
    expect(times.slice(most).map((time, index) => time - times[index] >= 1000)).toEqual(
      Array(12 - most).fill(true),
    )
    expect(usage.all()).toEqual([{ id: '2030-01', count: 12 }])
  })

  test('polling stops well before the month is used up, and the user is told when it is', async () => {
    expect((await budgetAt('2030-01-16', 1000)).budget.allowsPolling()).toBe(true)
    expect((await budgetAt('2030-01-16', 1500)).budget.allowsPolling()).toBe(false)
    await expect((await budgetAt('2030-01-16', 5000)).budget.spend()).rejects.toThrow(
      "This month's 5,000 requests",
    )
  })
})

test('a reply past the limit is refused', async () => {
  const { http } = await serverWith({ json: 'x'.repeat(20_000_000) })
  await expect(http('/a')).rejects.toThrow('The gateway sent more than the limit of 20 MB.')
})
