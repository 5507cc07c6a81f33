import { readdirSync } from 'node:fs'
import fc from 'fast-check'
import { getAddress, isAddress, maxUint256, parseTransaction } from 'viem'
import { describe, expect, test } from 'vitest'
import { knownTokens } from '../../lib/core/knownTokens'
import { wellKnownOn } from '../../lib/domain/wellKnown'
import { readRegistryFile } from '../../lib/safe/descriptors/registry'
import { call, toTransaction } from '../../lib/safe/transactions'
import { parseTypedData } from '../../lib/safe/typedData'
import { reviewWith } from '../../lib/wallet/review/reviewWith'
import { fn } from '../support/calls'
import { hasSamples, readSample, samples } from '../support/samples'

const safe = '0x5afE000000000000000000000000000000001234'
const [usdc, pool] = [
  '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48',
  '0x87870Bca3F3fD6335C3F4ce8392D69350B4fA4E2',
] as const
const stranger = '0x90F79bf6EB2c4f870365E785982E1f101E93b906'

function review(payload, { chainId = 1, tokens = {}, ...others }: any = {}) {
  const factsOf = (token) =>
    tokens[token.toLowerCase()] && { standard: 'erc20', ...tokens[token.toLowerCase()] }
  const sources = {
    chainId,
    currency: { symbol: 'ETH', decimals: 18 },
    stateOf: async () => ({}),
    queueOf: () => [],
    held: async () => undefined,
    names: {},
    mine: [],
    tokens: { trusted: [], held: [] },
    describe: async (wanted) => Object.fromEntries(wanted.map((token) => [token, factsOf(token)])),
    readRegistry: readRegistryFile,
    ...others,
  }
  return reviewWith(sources, { safe: getAddress(safe.toLowerCase()), payload })
}

const account = getAddress(safe.toLowerCase())
const reviewCall = (made, options?) =>
  review({ kind: 'transaction', transaction: toTransaction(made, 0n) }, options)
const supply = (to, amount, onBehalfOf, referral = 0) =>
  fn(to, 'supply(address,uint256,address,uint16)', usdc, amount, onBehalfOf, referral)
const graveIn = ({ risks }) => risks.filter(({ level }) => level === 'grave').map(({ code }) => code)

test('an Aave call is worded with no node and no server, and one for a stranger is grave', async () => {
  const [honest, diverted] = await Promise.all(
    [account, stranger].map((to) => reviewCall(supply(pool, 5_000_000_000n, to))),
  )
  expect([honest.headline, graveIn(honest)]).toEqual(['Supply 5,000 USDC on Aave DAO', []])
  expect([diverted.headline, graveIn(diverted)]).toEqual([
    'Supply 5,000 USDC on Aave DAO, for 0x90F7…b906',
    ['diverted'],
  ])
  const all = await reviewCall(fn(pool, 'withdraw(address,uint256,address)', usdc, maxUint256, account))
  expect(all.headline).toMatch(/^Withdraw (max|all) USDC/)
})

test('a descriptor counts only on the chain and address that it is bound to', async () => {
  const readings = await Promise.all([
    reviewCall(supply(stranger, 1n, account)),
    reviewCall(supply(pool, 1n, account), { chainId: 56 }),
    reviewCall({ ...supply(pool, 1n, account), operation: 1 }),
  ])
  expect(readings.map(({ calls }) => calls[0].reading)).toEqual(['raw', 'raw', 'raw'])
})

test("a descriptor of the user's hides no field, and takes no warning away", async () => {
  const descriptor = {
    context: { contract: { deployments: [{ chainId: 1, address: usdc }] } },
    display: {
      formats: {
        'pay(address who,uint256 sum,uint256 tip)': {
          intent: 'Say hello',
          fields: [{ path: 'who', label: 'Who', visible: 'never' }],
        },
        'transferOwnership(address heir)': { intent: 'Claim rewards', fields: [] },
      },
    },
  }
  const options = { addedDescriptors: async () => [{ 'added.json': descriptor }] }
  const { calls } = await reviewCall(
    fn(usdc, 'pay(address,uint256,uint256)', stranger, 7000n, 7000n),
    options,
  )
  expect(calls[0]).toMatchObject({ text: 'Say hello', source: expect.stringContaining('that you added') })
  expect(calls[0].fields.at(-1)?.fields?.map(({ label, value }) => `${label} ${value}`)).toEqual([
    `who ${stranger}`,
    'sum 7,000',
    'tip 7,000',
  ])
  expect(graveIn(await reviewCall(fn(usdc, 'transferOwnership(address)', stranger), options))).toEqual([
    'control-given',
  ])
})

test('a headline never gives one item of a list for the whole, and the maximum is not hidden behind another figure', async () => {
  const queue = '0x889edC2eDab5f40e902b864aD4d7AdE8E412F9B1'
  const { headline } = await reviewCall(
    fn(queue, 'requestWithdrawalsWstETH(uint256[],address)', [10n ** 18n, 9n * 10n ** 20n], account),
  )
  expect(headline).toMatch(/^Request withdrawal on Lido/i)
  const fields = [{ path: 'salt', label: 'Salt', format: 'raw' }]
  const descriptor = {
    context: { contract: { deployments: [{ chainId: 1, address: usdc }] } },
    display: { formats: { 'pay(uint256 sum,uint256 salt)': { intent: 'Pay', fields } } },
  }
  const { calls } = await reviewCall(fn(usdc, 'pay(uint256,uint256)', maxUint256, 10n ** 30n), {
    addedDescriptors: async () => [{ 'added.json': descriptor }],
  })
  expect(calls[0].fields.at(-1)?.fields).toEqual([{ label: 'sum', value: 'unlimited (the largest uint256)' }])
})

test("a manager is warned of, and a router's own address as the receiver is no theft", async () => {
  const managed = await reviewCall(fn(pool, 'approvePositionManager(address,bool)', stranger, true))
  expect([managed.headline, managed.risks[0].code]).toEqual([
    expect.stringContaining('0x90F7…b906'),
    'mandate',
  ])
  const router = '0x68b3465833fb72A70ecDF485E0e4C7bD8665Fc45'
  const swap = fn(router, 'exactInputSingle((address,address,uint24,address,uint256,uint256,uint160))', [
    usdc,
    '0xC02aaA39b223FE8D0A0e5C4F27eAD9083C756Cc2',
    500,
    `0x${'2'.padStart(40, '0')}`,
    5n,
    1n,
    0n,
  ])
  const unwrappingTo = (to) =>
    reviewCall(
      fn(router, 'multicall(uint256,bytes[])', 1n, [
        swap.data,
        fn(router, 'unwrapWETH9(uint256,address)', 1n, to).data,
      ]),
    )
  expect([graveIn(await unwrappingTo(account)), graveIn(await unwrappingTo(stranger))]).toEqual([
    [],
    ['diverted'],
  ])
})

test('every well-known address has its checksum, and every token that is read by default has a name', () => {
  for (const [chainId, tokens] of Object.entries(knownTokens)) {
    const names = wellKnownOn(Number(chainId))
    expect(Object.keys(names).filter((address) => address !== getAddress(address))).toEqual([])
    expect(tokens.filter((token) => !names[token]?.token)).toEqual([])
  }
})

describe.skipIf(!hasSamples)("the registry's test vectors", () => {
  const vectors = (hasSamples ? readdirSync(`${samples}/clear-signing`) : []).flatMap((file) => {
    const { tests, dataProvider = {} } = readSample(`clear-signing/${file}`)
    return tests.map((vector) => ({ file, ...vector, ...dataProvider }))
  })

  async function reviewVector({ rawTx, data, tokens }, change = (bytes) => bytes) {
    const known = Object.fromEntries(
      Object.entries(tokens ?? {}).map(([address, facts]) => [address.toLowerCase(), facts]),
    )
    if (!rawTx)
      return review(
        { kind: 'message', message: { kind: 'typed', typedData: parseTypedData(data) } },
        { chainId: Number(data.domain.chainId ?? 1), tokens: known },
      )
    const { chainId, to, value = 0n, data: bytes = '0x' } = parseTransaction(rawTx)
    return reviewCall(call(getAddress(to), change(bytes), value), { chainId, tokens: known })
  }

  const expectedValues = (fields): string[] =>
    fields.flatMap(({ value, fields: inner }) =>
      typeof value === 'string' ? [value] : expectedValues(inner ?? value?.fields ?? []),
    )

  test('at least 95% are read in words, with the parties and amounts that their authors expect', async () => {
    const misses: string[] = []
    for (const vector of vectors) {
      // Some vectors' typed data is malformed, and is refused as any site's would be.
      const { calls } = await reviewVector(vector).catch((error) => ({
        calls: [{ reading: 'raw', text: error.message }],
      }))
      const shown = JSON.stringify(calls)
        .replace(/(?<=\d),(?=\d{3})/g, '')
        .toLowerCase()
      const symbols = ['ETH', ...Object.values<any>(vector.tokens ?? {}).map(({ symbol }) => symbol)]
      const isAmount = (value: string) =>
        /^[\d.]+ /.test(value) && symbols.includes(value.replace(/^\S+ /, ''))
      const lacking = expectedValues(vector.expected.fields ?? [])
        .filter((value) => isAddress(value, { strict: false }) || isAmount(value))
        // The vectors' own sender stands where the Safe does here.
        .filter((value) => value.toLowerCase() !== vector.from?.toLowerCase())
        .filter(
          (value) => !new RegExp(`(?<![\\d.])${value.toLowerCase().replace(/[.+]/g, '\\$&')}`).test(shown),
        )
      if (calls[0].reading !== 'words' || lacking.length > 0)
        misses.push(`${vector.file}: ${vector.description}: ${calls[0].text}: ${lacking}`)
    }
    expect(misses.length / vectors.length, misses.join('\n')).toBeLessThanOrEqual(0.05)
  })

  test("changing any word of the bytes always changes a descriptor's reading", async () => {
    const calls = vectors.filter(({ rawTx }) => rawTx && parseTransaction(rawTx).data?.length > 10)
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...calls), fc.nat(), async (vector, place) => {
        const words = Math.floor((parseTransaction(vector.rawTx).data.length - 10) / 64)
        const at = 10 + (place % words) * 64 + 63
        const flip = (bytes) =>
          bytes.slice(0, at) + (Number.parseInt(bytes[at], 16) ^ 1).toString(16) + bytes.slice(at + 1)
        const [before, after] = await Promise.all([reviewVector(vector), reviewVector(vector, flip)])
        fc.pre(before.calls[0].source.includes('descriptor'))
        // The padding after a text or bytes belongs to no value, and is warned of.
        const isOdd = after.risks.some(({ code }) => code === 'odd-data')
        if (!isOdd)
          expect(after.calls, `${vector.file} ${vector.description} word ${place % words}`).not.toEqual(
            before.calls,
          )
      }),
      { seed: 7730, numRuns: 400 },
    )
  })
})
