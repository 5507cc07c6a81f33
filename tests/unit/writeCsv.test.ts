import fc from 'fast-check'
import Papa from 'papaparse'
import { expect, test } from 'vitest'
import { readAddressBook, writeAddressBook } from '../../lib/formats/addressBook'
import { decimal, unguard, writeCsv } from '../../lib/formats/writeCsv'

const pieces = [
  'Bob',
  ';',
  ',',
  '\t',
  '|',
  '\n',
  ' ',
  '"',
  "'",
  '=',
  '+',
  '-',
  '@',
  '＝',
  '0',
  '2',
  '\u202e',
  '\u200b',
]
const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(''))

test('no cell begins a formula, whichever separator the spreadsheet splits at, and each reads back as it was', () =>
  fc.assert(
    fc.property(texts, fc.constantFrom('comma', 'semicolon'), (text, style: any) => {
      const csv = writeCsv(['a', 'b', 'c'], [['x', text, 'y']], style)
      for (const cell of csv.split(/[,;|\t\r\n]/)) expect(cell).not.toMatch(/^[ "]*[=+\-@＝]|[\u202e\u200b]/)
      const [, row] = Papa.parse<string[]>(csv, {
        delimiter: style === 'comma' ? ',' : ';',
        newline: '\r\n',
      }).data
      expect(unguard(row[1])).toBe(text)
    }),
    { seed: 20, numRuns: 2000 },
  ))

test('a negative amount stays a number, with the decimal mark that goes with the separator', () => {
  const rows = [[decimal('-1234.5'), '-1234.5', 7n]]
  expect(writeCsv(['a', 'b', 'c'], rows)).toBe('a,b,c\r\n-1234.5,"\'-1234.5",7\r\n')
  expect(writeCsv(['a', 'b', 'c'], rows, 'semicolon')).toBe('a;b;c\r\n"-1234,5";"\'-1234.5";7\r\n')
})

test('an address book keeps its names text, and reads back whole', () => {
  const entries = ['Bob;=2+2;', 'evil\u202egpj', '=cmd', 'Smith - payroll'].map((name, index) => ({
    address: `0x${String(index + 1).repeat(40)}` as const,
    name,
    chainId: 1,
  }))
  const csv = writeAddressBook(entries)
  expect(csv.split('\r\n').map((line) => line.slice(43, -2))).toEqual([
    '',
    `"Bob;'=2+2;"`,
    '"evil⟨U+202E⟩gpj"',
    `"'=cmd"`,
    'Smith - payroll',
    '',
  ])
  expect(readAddressBook(csv).entries).toEqual(entries)
})
