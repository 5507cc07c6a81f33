import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import writeXlsxFile from 'write-excel-file/node'
import { inspect } from '../../lib/formats/inspect'
import { readRows, readSheet } from '../../lib/formats/payouts'
import { answered } from '../../lib/formats/sheetEdits'
import { readWorksheets } from '../../lib/formats/worksheets'

const to = '0x9fC3dc011b461664c835F2527fffb1169b3C213e'
const header = ['token', 'receiver', 'amount']
const workbook = async (rows: any[]) => new Uint8Array(await writeXlsxFile(rows).toBuffer())
const paying = (...amounts: unknown[]) => workbook([header, ...amounts.map((amount) => [null, to, amount])])
const read = (bytes: Uint8Array): Promise<any> => inspect(bytes)
const amountsIn = async (bytes: Uint8Array) => (await read(bytes)).rows.map(({ amount }) => amount)

/** What other programs write, and what no honest one does. */
function rewritten(bytes: Uint8Array, change: (sheet: string) => string) {
  const parts = unzipSync(bytes)
  const name = 'xl/worksheets/sheet1.xml'
  return zipSync({ ...parts, [name]: strToU8(change(strFromU8(parts[name]))) })
}
const stored = async (value: string) =>
  rewritten(await paying(77), (xml) => xml.replace('>77<', `>${value}<`))

test('a workbook pays the numbers that its author saw, and text to its last digit', async () => {
  const bytes = await paying(1200.1, 0.1 + 0.2, 1.234, 1e-7, 19.99 * 100, '1.000000000000000001')
  expect(await amountsIn(bytes)).toEqual([
    '1200.1',
    '0.3',
    '1.234',
    '0.0000001',
    '1999',
    '1.000000000000000001',
  ])
  expect((await read(bytes)).warnings).toEqual([])
  expect(await amountsIn(await stored('1200.0999999999999'))).toEqual(['1200.1'])
})

test.each([
  ['33.333333333333336', '33.3333333333333'],
  ['1.000000000000000001', '1'],
  ['1.2E+21', '1200000000000000000000'],
])('the number %s, which a spreadsheet cannot keep whole, is flagged', async (value, amount) =>
  expect(await read(await stored(value))).toMatchObject({
    rows: [{ amount }],
    warnings: [expect.stringContaining('Line 2: a spreadsheet keeps 15 digits')],
  }),
)

test("a long NFT id in a number cell is refused, since it would be another NFT's", async () => {
  const bytes = await workbook([
    ['type', ...header, 'id'],
    ['nft', to, to, null, 2 ** 60],
  ])
  await expect(read(bytes)).rejects.toThrow(/^Line 2: .* is not an NFT's id/)
})

test("number cells neither decide nor follow the text cells' decimal mark", async () => {
  const bytes = await paying(1.234, 2.5, 3.5, '1,250')
  await expect(read(bytes)).rejects.toThrow(/^Line 5: '1,250' is ambiguous/)
  const sheet = answered(readSheet((await readWorksheets(bytes))[0]), { mark: ',' })
  expect(readRows(sheet).map(({ payout }) => payout?.amount)).toEqual(['1.234', '2.5', '3.5', '1.25'])
})

test('a title, a memo of two lines and a total of thirds are read, and errors name the row', async () => {
  const rows = (last: unknown) => [
    ['March'],
    [null],
    [...header, 'memo'],
    ...[1, 2, 3].map(() => [null, to, 100 / 3, 'a "b"\nc']),
    ['Total', null, last],
  ]
  expect((await read(await workbook(rows(100)))).rows[2].memo).toBe('a "b" c')
  await expect(read(await workbook(rows(101)))).rejects.toThrow('Line 7: the total says 101')
})

test('a failed or uncalculated formula is not taken for an empty token', async () => {
  const bytes = await workbook([header, [77, to, 1]])
  const withCell = (cell: string) => rewritten(bytes, (xml) => xml.replace(/<c r="A2".*?<\/c>/, cell))
  await expect(read(withCell('<c r="A2" t="e"><f>B9</f><v>#N/A</v></c>'))).rejects.toThrow("Line 2: '#N/A'")
  await expect(read(withCell('<c r="A2"><f>B9</f><v></v></c>'))).rejects.toThrow(
    'cell A2 has no saved result',
  )
})

test('one list among other sheets is read with a warning, and two lists are not chosen between', async () => {
  const list = [header, [null, to, 1]]
  const withSecond = (data: unknown) =>
    workbook([
      { sheet: 'Cover', data },
      { sheet: 'April', data: list },
    ])
  expect((await read(await withSecond([['Notes']]))).warnings).toEqual([
    expect.stringContaining("only 'April'"),
  ])
  await expect(read(await withSecond(list))).rejects.toThrow("several lists: 'Cover', 'April'")
})

test('an address book is read from a workbook', async () => {
  const bytes = await workbook([
    ['address', 'name', 'chainId'],
    [to, 'Ann', 137],
  ])
  expect((await read(bytes)).entries).toEqual([{ address: to, name: 'Ann', chainId: 137 }])
})

test('a workbook of 5,000 rows is read whole', async () =>
  expect(await amountsIn(await paying(...Array.from({ length: 5000 }, (_, n) => n + 1)))).toHaveLength(5000))

test('what is built to unpack without end is refused, whatever sizes it states', async () => {
  const bytes = await paying(1)
  const bomb = rewritten(bytes, (xml) => xml + ' '.repeat(31_000_000))
  await expect(read(bomb)).rejects.toThrow('limit of 30 MB')
  const view = new DataView(bomb.buffer)
  for (let at = 0; at < bomb.length - 4; at++)
    if (view.getUint32(at, true) > 31_000_000 && view.getUint32(at, true) < 31_002_000)
      view.setUint32(at, 100, true)
  await expect(read(bomb)).rejects.toThrow('limit of 30 MB')

  const withRow = (row: string) =>
    rewritten(bytes, (xml) => xml.replace('</sheetData>', `${row}</sheetData>`))
  await expect(read(withRow('<row r="9000"><c r="XFD9000"><v>1</v></c></row>'))).rejects.toThrow(
    '1,000,000 cells',
  )
  await expect(read(withRow('<row r="1e12"><c><v>1</v></c></row>'))).rejects.toThrow('damaged')
  expect(await amountsIn(withRow('<row r="1048576"><c r="XFD1048576" s="0"/></row>'))).toEqual(['1'])
})

test('a file that is cut off, or another archive, is refused with the cause', async () => {
  const bytes = await paying(1)
  await expect(read(bytes.slice(0, bytes.length / 2))).rejects.toThrow(/damaged|no xlsx workbook/)
  await expect(read(zipSync({ 'a.txt': strToU8('a') }))).rejects.toThrow('no xlsx workbook')
})
