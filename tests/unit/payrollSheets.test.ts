import { describe, expect, test } from 'vitest'
import { cutsOf, paidOf, planPayouts } from '../../lib/formats/payoutPlan'
import { readPayouts, readRows, readSheet } from '../../lib/formats/payouts'
import { answered, withoutRow, withoutTotal } from '../../lib/formats/sheetEdits'
import { checkTotals } from '../../lib/formats/sheetTotals'
import { writePayouts } from '../../lib/formats/writePayouts'

const to = '0x9fC3dc011b461664c835F2527fffb1169b3C213e'
const token = '0x6B175474E89094C44Da98b954EedeAC495271d0F'
const [deeds, tickets] = [1, 2].map((digit) => `0x${String(digit).repeat(40)}`)
const lines = (...all: string[]) => all.join('\n')
const paid = (...all: string[]) => readPayouts(lines(...all)).rows.map(({ amount }) => amount)
const facts: any = {
  tokens: {
    [token]: { standard: 'erc20', symbol: 'USDC', decimals: 6 },
    [deeds]: { standard: 'erc721', symbol: 'DEED' },
    [tickets]: { standard: 'erc1155', symbol: '' },
  },
  held: {},
  addresses: {},
  coinDecimals: 18,
  gasBudget: 0n,
}

describe('a total row', () => {
  const rows = ['name,token,receiver,amount', `Ann,${token},${to},1200.5`, `Bud,${token},${to},0.1`]

  test.each([
    'Total,,,1200.6',
    ',,TOTAL:,"1,200.60"',
    ',Grand total,,1200.6',
    'Total USDC,,,1200.6',
    `Sum,${token},,1200.6`,
  ])('pays nobody when it agrees: %s', (total) => expect(paid(...rows, total)).toEqual(['1200.5', '0.1']))

  test('refuses the file when it differs, and says by how much', () =>
    expect(() => paid(...rows, 'Total,,,1200.61')).toThrow(
      'Line 4: the total says 1,200.61, but the rows add up to 1,200.6: a difference of 0.01.',
    ))

  test('is checked for each asset that has one, and for each section', () => {
    const mixed = [...rows, `Cy,,${to},2`]
    expect(paid(...mixed, `Total,${token},,1200.6`, 'Total ETH,,,2')).toHaveLength(3)
    expect(() => paid(...mixed, `Total,${token},,2`)).toThrow('Line 5')
    const sections = [...rows, 'Subtotal,,,1200.6', `Cy,${token},${to},2`, 'Subtotal,,,2']
    expect(paid(...sections, 'Total,,,1202.6')).toHaveLength(3)
    expect(() => paid(...sections, 'Total,,,2')).toThrow('Line 7')
  })

  test('that leaves out a payment below it is wrong', () => {
    expect(() => paid(...rows, 'Total,,,1200.6', `Cy,${token},${to},2`)).toThrow('a difference of 2')
    const twice = [...rows, 'Total,,,1200.6', `Cy,${token},${to},2`, 'Total,,,2']
    expect(paid(...twice)).toHaveLength(3)
    expect(() => paid(...twice, `Dee,${token},${to},3`)).toThrow('a difference of')
  })

  test('does not decide how the amounts are read', () =>
    expect(() => paid('receiver;amount', `${to};1,250`, 'Total;1250,00')).toThrow('ambiguous'))

  test('is no payee who is only named so', () => {
    expect(paid('name,receiver,amount', `Total,${to},5`)).toEqual(['5'])
    expect(readSheet(lines('receiver,amount', 'Total Security,5')).totals).toEqual([])
  })

  test('follows a removed row, until it is removed itself', () => {
    const whole = readSheet(lines(...rows, 'Total,,,1200.6'))
    const sheet = withoutRow(whole, whole.rows[1])
    expect(checkTotals(sheet, readRows(sheet))).toMatchObject([{ line: 4 }])
    expect(checkTotals(withoutTotal(sheet, 4), readRows(sheet))).toEqual([])
  })
})

describe('names and symbols', () => {
  const text = lines('Name,Amount,Currency', 'Ann Lee,5,usdc', `${to.slice(0, -1)},5,usdc`, '#N/A,5,usdc')

  test('are passed on to be looked up, but a mistyped address or a failed formula is not', () =>
    expect(readRows(answered(readSheet(text), {}), { takesNames: true })).toMatchObject([
      { payout: { to: 'Ann Lee', symbol: 'usdc', token: null } },
      { problem: expect.stringContaining('is not an address') },
      { problem: expect.stringContaining('is not an address') },
    ]))

  test('are refused where there is no address book', () =>
    expect(() => readPayouts(text)).toThrow('Only the extension knows'))

  test('never stand in for a column of addresses with an unknown heading', () =>
    expect(() => readSheet(lines('name,account,amount', `Ann,${to},5`))).toThrow(
      'The column "account" seems to hold the addresses',
    ))
})

test('amounts are rounded down only when that is asked for, and the loss is summed exactly', () => {
  const rows = readRows(
    readSheet(
      lines(
        'token,receiver,amount',
        ...['33.3333339', '1.00000025', '2', '0.0000001'].map((amount) => `${token},${to},${amount}`),
      ),
    ),
  )
  expect(planPayouts(rows, facts).rows.filter(({ problem }) => problem)).toHaveLength(3)
  const rounded = planPayouts(rows, facts, { roundsDown: true }).rows
  expect(rounded).toMatchObject([
    { transfer: { amount: 33_333_333n } },
    { transfer: { amount: 1_000_000n } },
    { transfer: { amount: 2_000_000n } },
    { problem: expect.stringContaining('less than the smallest amount') },
  ])
  expect(cutsOf(rounded)).toEqual([{ token, rows: 2, cut: '0.00000115' }])
})

test('an exported payout reads back the same, and its memos stay text', () => {
  const payments: any[] = [
    { to, amount: 1_234_000_000_000_000_001n, memo: '=2+2' },
    { to, token, amount: 1_250_000n, memo: 'Invoice "7", März; paid' },
    { to, token, amount: 1_234_000n, memo: "'-quoted" },
    { to, token: deeds, id: 2n ** 200n, amount: 1n, memo: 'Total' },
    { to, token: tickets, id: 0n, amount: 3n, memo: undefined },
  ]
  const text = writePayouts(payments, facts)
  expect(text).not.toMatch(/,"?=/)
  const { rows } = planPayouts(readRows(answered(readSheet(text), {})), facts)
  expect(rows.map(({ transfer, memo }) => ({ ...paidOf(transfer), memo }))).toEqual(payments)
})

test('a long memo is cut, and its row says so', () => {
  const { rows, warnings } = readPayouts(lines('token,receiver,amount,memo', `,${to},1,${'x'.repeat(300)}`))
  expect([rows[0].memo, warnings]).toEqual([
    `${'x'.repeat(199)}…`,
    ['Line 2: the memo is cut to 200 characters.'],
  ])
})
