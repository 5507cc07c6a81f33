import { execFileSync } from 'node:child_process'
import fc from 'fast-check'
import { formatUnits } from 'viem'
import { expect, test } from 'vitest'
import { formatAmount, formatBriefly, parseAmount, toDecimal } from '../../lib/core/amounts'
import { builtInChains } from '../../lib/core/chains'
import { magicValue } from '../../lib/core/constants'
import { randomId } from '../../lib/core/ids'
import { parseJson } from '../../lib/core/json'
import { reveal, shortAddress, shorten } from '../../lib/core/text'
import { timeAgo } from '../../lib/core/time'
import { parseLocator } from '../../lib/formats/safeLocator'
import { decode, encode } from '../../lib/protocol/wire'
import { defineWallet } from '../../lib/ui/connect/wallets'

const seeded = { seed: 7, numRuns: 300 }
const address = '0x9fC3dc011b461664c835F2527fffb1169b3C213e'

test('an amount keeps every digit, there and back', () => {
  fc.assert(
    fc.property(fc.bigInt(0n, 2n ** 256n - 1n), fc.nat(40), (amount, decimals) => {
      expect(toDecimal(amount, decimals)).toBe(formatUnits(amount, decimals))
      expect(parseAmount(formatUnits(amount, decimals), decimals)).toBe(amount)
    }),
    seeded,
  )
  expect([
    formatAmount(1_234_567_000_001n, 6),
    formatBriefly(1_999_999_999n, 9),
    formatBriefly(1n, 18),
  ]).toEqual(['1,234,567.000001', '1.99999', '< 0.00001'])
})

test.each(['1.0000001', '1,5', '-1', '', '.', '1e3'])(
  "'%s' is refused as an amount with six decimals, never rounded",
  (text) => {
    expect(() => parseAmount(text, 6)).toThrow(text ? `'${text}'` : 'Enter an amount.')
  },
)

test('JSON keeps long integers, and is refused past 32 levels', () => {
  expect(parseJson('[9007199254740993, 12, 1.5, "a\\"[9007199254740993"]')).toEqual([
    '9007199254740993',
    12,
    1.5,
    'a"[9007199254740993',
  ])
  expect(parseJson('['.repeat(32) + ']'.repeat(32))).toHaveLength(1)
  expect(() => parseJson('['.repeat(33) + ']'.repeat(33))).toThrow('32 levels')
})

test('a bigint crosses a message, and text never turns into one', () => {
  const value = { amount: -(2n ** 200n), texts: ['#1', '##', '#', '1'] }
  expect(decode(encode(value))).toEqual(value)
})

test('names are cut at 24 characters, addresses show four and four, and hidden characters show', () => {
  expect([shorten('a'.repeat(24)), shorten('a'.repeat(25)), shortAddress(address)]).toEqual([
    'a'.repeat(24),
    `${'a'.repeat(24)}…`,
    '0x9f…213e',
  ])
  expect(reveal('US\u200bDC\u202e')).toBe('US⟨U+200B⟩DC⟨U+202E⟩')
})

test('an id is ten random bytes, and a year has 365 days', () => {
  expect(randomId()).toMatch(/^[0-9a-f]{20}$/)
  expect(new Set(Array.from({ length: 100 }, randomId)).size).toBe(100)
  expect([timeAgo(0, 364 * 86_400_000), timeAgo(0, 365 * 86_400_000)]).toEqual(['364 days ago', '1 year ago'])
})

test.each([
  [` ${address.toLowerCase()} `, undefined],
  [`eth:${address}`, 1],
  [`eip155:10:${address}`, 10],
  [`https://app.safe.global/home?safe=matic:${address}`, 137],
  [
    `app.safe.global/transactions/tx?id=multisig_0x${'1'.repeat(40)}_0x${'2'.repeat(64)}&safe=arb1%3A${address}`,
    42161,
  ],
  [`https://gnosis-safe.io/app/gno:${address}/balances`, 100],
])('finds the Safe in %s', (text, chainId) => {
  const found = parseLocator(text, builtInChains)
  expect([found.address, found.chain?.id]).toEqual([address, chainId])
})

test('the magic values are those of the two forms of EIP-1271', () => {
  expect(magicValue).toEqual({ hash: '0x1626ba7e', bytes: '0x20c13b0b' })
})

test('an accent that is not hex is an error that names the wallet', () => {
  expect(() => defineWallet({ id: 'brave', name: 'Brave Wallet', accent: 'orange' })).toThrow('Brave Wallet')
})

test('the generated modules are current', () => {
  expect(() =>
    execFileSync(process.execPath, ['--import', 'tsx', 'scripts/generate.ts', '--check']),
  ).not.toThrow()
})
