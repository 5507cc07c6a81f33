import fc from 'fast-check'
import { bytesToHex, getAddress } from 'viem'
import { describe, expect, test } from 'vitest'
import { builtInChains } from '../../lib/core/chains'
import { readPayouts } from '../../lib/formats/payouts'
import { readShared } from '../../lib/formats/readShared'
import { decodeText } from '../../lib/formats/text'

const to = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'
const sheet = (name: string, rowsAbove = 0) =>
  `receiver,amount,name\r\n${`${to},1,Plain\r\n`.repeat(rowsAbove)}${to},2,${name}`

describe.each([
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(text, 'utf16le').swap16()],
])('%s', (_, encode) => {
  test.each(['Plain', 'Zoë', 'O’Brien €', '日本語', 'Иван 😀', 'bell\x07', 'a+ADw-b'])(
    'reads %j with and without a mark',
    (name) => {
      for (const mark of ['', '\ufeff']) expect(decodeText(encode(mark + sheet(name)))).toBe(sheet(name))
    },
  )

  test('reads any list of addresses with no mark', () => {
    const row = fc
      .uint8Array({ minLength: 20, maxLength: 20 })
      .map((bytes) => `${getAddress(bytesToHex(bytes))},1`)
    const lists = fc.array(row, { maxLength: 30 }).map((rows) => rows.join('\r\n'))
    fc.assert(
      fc.property(lists, (list) => decodeText(encode(list)) === list),
      { seed: 1 },
    )
  })
})

// The bytes are those of the Encoding Standard's index.
test.each([
  ['Zo\xeb', 'Zoë'],
  ['O\x92Brien \x80', 'O’Brien €'],
  ['\x8cuvre\x99', 'Œuvre™'],
  ['Jos\xe9', 'José'],
])('Windows-1252 reads %j as %j, also in the last of many rows', (bytes, name) => {
  for (const rowsAbove of [0, 4999])
    expect(decodeText(Buffer.from(sheet(bytes, rowsAbove), 'latin1'))).toBe(sheet(name, rowsAbove))
})

test.each(['BMW payroll', 'MZ Holdings', 'OTTO Group'])(
  'a sheet with the title %j is text in any encoding',
  (title) => {
    const text = `${title}\r\n${sheet('Zoë')}`
    for (const encoding of ['utf8', 'latin1'] as const)
      expect(decodeText(Buffer.from(text, encoding))).toBe(text)
  },
)

test('an empty file is empty text', () => expect(decodeText(new Uint8Array())).toBe(''))

test('a paste loses its mark and its fence, and has the limit of a file', () => {
  expect(readPayouts(`\ufeff\`\`\`csv\n${sheet('Zoë')}\n\`\`\``).rows).toMatchObject([{ to }])
  expect(() => readShared('\ufeff{"format":"other"}', builtInChains)).not.toThrow('not valid JSON')
  for (const read of [readPayouts, (text) => readShared(text, builtInChains)])
    expect(() => read(' '.repeat(10_000_001))).toThrow('larger than the limit of 10 MB')
})
