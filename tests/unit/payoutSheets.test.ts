import { describe, expect, test } from 'vitest'
import { planPayouts } from '../../lib/formats/payoutPlan'
import { readPayouts, readRows, readSheet } from '../../lib/formats/payouts'
import { answered, retyped } from '../../lib/formats/sheetEdits'

const to = '0x9fC3dc011b461664c835F2527fffb1169b3C213e'
const token = '0x6B175474E89094C44Da98b954EedeAC495271d0F'
const lines = (...all: string[]) => all.join('\n')
const withAmounts = (delimiter: string, amounts: string[]) =>
  lines(
    ['token', 'receiver', 'amount'].join(delimiter),
    ...amounts.map((each) => [token, to, each].join(delimiter)),
  )
const outcomes = (sheet) => readRows(sheet).map(({ payout, problem }) => payout?.amount ?? problem)
const paid = (text: string) => readPayouts(text).rows.map(({ amount }) => amount)
const about = (text: string) => expect.stringContaining(text)

describe('the decimal mark', () => {
  test.each([
    [['1,200', '1,250', '1,3500', '1,400']],
    [['1.250', '2.125', '3', '2,5']],
    [['1,234', '2.5']],
    [['1,234', '2.5', '3.5', '4.5', '5,5']],
  ])('is not taken from too few cells, or cells that disagree: %j', (amounts) =>
    expect(() => paid(withAmounts(';', amounts))).toThrow(/^Line 2: .*ambiguous/),
  )

  test('is taken from most cells with a warning, but the screen still has to ask', () => {
    const text = withAmounts(';', ['1,234', '0,5', '2,75'])
    expect(readPayouts(text)).toMatchObject({
      rows: [{ amount: '1.234' }, {}, {}],
      warnings: [about('decimal comma')],
    })
    expect(outcomes(answered(readSheet(text), {}))).toEqual([about('ambiguous'), '0.5', '2.75'])
  })

  test('once chosen, makes each cell that does not fit it wrong', () => {
    const sheet = readSheet(withAmounts('\t', ['1,200', '1,3500', '2.5', '7']))
    expect(outcomes(answered(sheet, { mark: '.' }))).toEqual(['1200', about('does not fit'), '2.5', '7'])
    expect(outcomes(answered(sheet, { mark: ',' }))).toEqual(['1.2', '1.35', about('does not fit'), '7'])
  })

  test('is the point among commas, whatever one cell shows', () =>
    expect(outcomes(readSheet(withAmounts(',', ['1.250', '1.000.000'])))).toEqual([
      '1.25',
      about('does not fit'),
    ]))
})

describe('every line is accounted for', () => {
  const named = (...names: string[]) =>
    readSheet(lines('name,receiver,amount', ...names.map((name, index) => `${name},${to},${index + 1}`)))

  test('an unclosed quote spoils its own line only', () => {
    expect(outcomes(named('Ann', '"Bud Smith', 'Cy', '"Dee, Jr"', 'Eve'))).toEqual([
      '1',
      about('quotation'),
      '3',
      '4',
      '5',
    ])
  })

  test('two stray quotes do not swallow the rows between them', () => {
    expect(outcomes(named('"Bud', 'Cy', 'Dee"'))).toEqual([about('quotation'), '2', '3'])
  })

  test('a quoted cell may hold line breaks, and later rows keep their numbers', () => {
    expect(readRows(named('"Ann\nsays ""hi"",\nthen"', 'Bud'))).toMatchObject([
      { line: 2, payout: { amount: '1' } },
      { line: 5, payout: { amount: '2' } },
    ])
  })

  test('a row that begins with # is a row, and all else is skipped with its reason', () => {
    const text = lines(
      'March',
      'name,receiver,amount',
      '#2,second.eth,1',
      '# a note',
      ',,',
      '#3,nobody,2',
      'Name,Receiver,Amount',
      `Ann,${to},3`,
    )
    const sheet = readSheet(text)
    expect(outcomes(sheet)).toEqual(['1', about('not an address'), '3'])
    expect(sheet.skipped.map(({ line, reason }) => `${line} ${reason}`)).toEqual([
      '1 title',
      '2 header',
      '4 note',
      '5 empty',
      '7 header',
    ])
    expect(() => paid(lines('receiver,amount', '#second.eth,1', `${to},1`))).toThrow(/^Line 2/)
  })

  test('a payment above the header is warned of', () =>
    expect(readPayouts(lines(`${token},${to},9`, withAmounts(',', ['1']))).warnings).toEqual([
      about('Line 1 '),
    ]))

  test('a retyped line keeps its fault until the amount is whole', () => {
    const sheet = readSheet(withAmounts(',', ['1,200.50']))
    expect(retyped(sheet, 2, sheet.rows[0].text).problem).toContain('more cells')
    const rows = [retyped(sheet, 2, `${token},${to},"1,200.50"`)]
    expect(outcomes(answered({ ...sheet, rows }, {}))).toEqual(['1200.5'])
  })
})

test('a blank token among tokens, a zero, and an amount that may be cut are flagged', () => {
  const rows = [
    `,${token},${to},1,`,
    `,,${to},2,`,
    `native,,${to},3,`,
    `,${token},${to},0.0,`,
    `,${token},${to},1,200.50`,
  ]
  expect(readPayouts(lines('type,token,receiver,amount,note', ...rows)).warnings).toEqual([
    about('not used: note'),
    about('Line 3: the token is blank'),
    about('Line 5: the amount is zero'),
    about("Line 6: it pays 1. If '1,200.50'"),
  ])
})

test('a row counter in id is passed over, while an unquoted decimal comma is caught', () => {
  const read = (...ends: string[]) =>
    outcomes(
      readSheet(
        lines(
          'token_type,token_address,receiver,amount,id',
          ...ends.map((end) => `erc20,${token},${to},${end}`),
        ),
      ),
    )
  const cut = about('only an NFT has an id')
  expect(read('10,1', '20,2', '30,3')).toEqual(['10', '20', '30'])
  expect(read('1.5,7', '2.5,7')).toEqual(['1.5', '2.5'])
  expect(read('10,0', '20,1', '1,5', '30,3')).toEqual(['10', '20', cut, '30'])
  expect(read('1,1')).toEqual([cut])
  expect(read('1,5', '2,6', '1.234,7')).toEqual([cut, cut, cut])
})

describe('other shapes of sheet', () => {
  test.each(['Address,Amount\n', 'wallet address,value\n', 'Address/ENS,amount\n', ''])(
    'under %j the asset is left open',
    (header) => {
      const text = `${header}${to},1.5\npayee.eth,2`
      expect(readPayouts(text)).toMatchObject({
        rows: [
          { type: null, to, amount: '1.5' },
          { type: null, to: 'payee.eth', amount: '2' },
        ],
        warnings: ['No column names the asset.'],
      })
      expect(readRows(answered(readSheet(text), { asset: token }))[0].payout).toMatchObject({
        type: 'erc20',
        token,
      })
    },
  )

  test("Disperse's spellings are read, and its commas are not guessed at", () => {
    expect(paid(lines(`${to} 3.14`, `${to},2.75`, `${to}=1.5`))).toEqual(['3.14', '2.75', '1.5'])
    expect(paid(`${to}\t1,5`)).toEqual(['1.5'])
    expect(() => paid(`${to},1,5`)).toThrow('more cells')
    expect(() => paid(`${to} 1,500`)).toThrow('ambiguous')
    expect(() => paid(lines('who,dollars', `${to},5`))).toThrow(/^Line 1: 'dollars'/)
  })

  test('a name of megabytes is refused as no address', () =>
    expect(() => paid(`receiver,amount\n${'a.'.repeat(4_900_000)}!,1`)).toThrow('is not an address'))

  test("CSV Airdrop's five columns need no header", () =>
    expect(readPayouts(lines(`erc20,${token},${to},2.5,`, `nft,${token},${to},,7`)).rows).toEqual([
      { type: 'erc20', token, to, amount: '2.5', id: null },
      { type: 'nft', token, to, amount: null, id: '7' },
    ]))

  test('a column named address gives way to one named receiver', () =>
    expect(readPayouts(lines('address,receiver,amount', `1 High Street,${to},1`)).rows).toMatchObject([
      { to, type: 'native' },
    ]))

  test('an address marked for another network is not paid', () => {
    const rows = readRows(readSheet(lines('receiver,amount', `eth:${to},1`, `GNO:${to},2`)))
    const facts = { tokens: {}, held: {}, addresses: {}, coinDecimals: 0, gasBudget: 0n }
    expect(planPayouts(rows, { ...facts, network: { shortName: 'gno', name: 'Gnosis' } }).rows).toMatchObject(
      [
        { problem: "This address is marked for 'eth', but the Safe is on Gnosis." },
        { transfer: { to, amount: 2n } },
      ],
    )
  })
})
