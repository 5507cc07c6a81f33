import { getAddress } from 'viem'
import { expect, test } from 'vitest'
import { assetIcon, networkIcon } from '../../lib/domain/icons'
import { summaryOf } from '../../lib/domain/review/summary'
import { toTransaction } from '../../lib/safe/transactions'
import { reviewWith } from '../../lib/wallet/review/reviewWith'
import { iconFiles } from '../../scripts/iconFiles'
import { all, approve, ether, fn, pay, paying, send, usd } from '../chain/thefts/calls'
import { apes, clerk, dai, friend, offlineSources, safe, thief, usdc } from '../support/offlineSources'

const fake = getAddress(`0x${'6'.repeat(40)}`)
const sources = offlineSources({ [fake]: { standard: 'erc20', symbol: 'USDC', decimals: 6 } })

const review = (call, fields = {}) =>
  reviewWith(sources, {
    safe,
    payload: { kind: 'transaction', transaction: { ...toTransaction(call, 0n), ...fields } },
  })

const tablesOf = ({ tables }) =>
  tables.map(({ rows, total }) => [rows.map(({ number }) => number), total.text])

test('payments that follow each other form one table for each asset, and a copied symbol gets its own', async () => {
  const found = await review(
    all(
      pay(usdc, friend, usd(100)),
      send(friend, ether(1.5)),
      pay(fake, clerk, usd(7)),
      pay(usdc, clerk, usd(0.25)),
      send(clerk, ether(2)),
    ),
  )
  expect(tablesOf(found)).toEqual([
    [[1, 4], '100.25 USDC'],
    [[2, 5], '3.5 ETH'],
    [[3], '7 USDC'],
  ])
  expect(found.payments.totals.map(({ token }) => token)).toEqual([usdc, undefined, fake])
  expect(summaryOf(found).amounts.map(({ text }) => text)).toEqual(['− 100.25 USDC', '− 3.5 ETH', '− 7 USDC'])
})

test.each([
  ['an approval', approve(usdc, thief, usd(5))],
  ['a transfer that also pays ETH', paying(1n, pay(usdc, thief, usd(5)))],
  [
    "a transfer out of another's account",
    fn(usdc, 'transferFrom(address,address,uint256)', clerk, thief, usd(5)),
  ],
  ['an NFT', fn(apes, 'transferFrom(address,address,uint256)', safe, thief, 5n)],
  ['an unknown call', fn(thief, 'poke()')],
])('%s is in no table and no sum, and a row then claims no total', async (_, other) => {
  const wage = pay(usdc, friend, usd(10))
  const found = await review(all(wage, wage, other, wage, wage, wage))
  expect(tablesOf(found)).toEqual([
    [[1, 2], '20 USDC'],
    [[4, 5, 6], '30 USDC'],
  ])
  expect(found.payments).toMatchObject({ totals: [{ text: '50 USDC' }], isAll: false })
  expect(summaryOf(found).amounts).toEqual([])
})

test('a payment that also pays a gas refund claims no total', async () =>
  expect(summaryOf(await review(send(friend, 1n), { gasPrice: 1n })).amounts).toEqual([]))

test.each([
  [1_234_567_891_234_567_891n, '− 1.2345… DAI'],
  [1_234_567_891n, '− 0.000000001234… DAI'],
  [ether(1200.123456), '− 1,200.123456 DAI'],
])('a row marks where it cuts the fraction of %s', async (amount, text) =>
  expect(summaryOf(await review(pay(dai, friend, amount))).amounts[0].text).toBe(text),
)

test('a token has its icon by chain and address alone, and every icon is packaged', async () => {
  const files = new Map(await iconFiles())
  expect(files.get(assetIcon(1, usdc))).toContain('USDC')
  expect(files.get(networkIcon(8453))).toMatch(/^<svg/)
  expect([assetIcon(1, fake), assetIcon(10, usdc), assetIcon(31337, undefined)]).toEqual([
    undefined,
    undefined,
    undefined,
  ])
})
