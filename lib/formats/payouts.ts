import type { Address } from 'viem'
import { isEnsName, isMeantAsAddress, parseAddress } from '../core/addresses'
import { invalid, messageOf } from '../core/errors'
import { lookUp } from '../core/json'
import { limits } from '../core/limits'
import { readInteger } from '../core/schemas'
import { quote } from '../core/text'
import { namesSomeone, readRecord } from './csvRecords'
import { withoutHeader } from './headerless'
import { acceptText } from './input'
import { tidyMemo } from './memos'
import { type DecimalMark, markNames, readNumber } from './numbers'
import { flagsOf } from './payoutFlags'
import type { Payout, PayoutColumn, PayoutSheet, ReadRow, SheetRow, TotalRow } from './payoutSheet'
import { withoutRowCounter } from './rowCounter'
import { agreedMark, ambiguousRows, assertFitsMark, impliedMark, warningsOfAmounts } from './sheetMark'
import { asTotal, checkTotals } from './sheetTotals'
import {
  bare,
  findHeader,
  type Header,
  isFormulaError,
  type Layout,
  placesOfColumn,
  readTable,
  refuseRows,
  type SkippedLine,
  type Table,
  warningsOfSkipped,
} from './table'
import type { Worksheet } from './worksheet'
import { unguard } from './writeCsv'

/** @deprecated Import them from './payoutSheet'. */
export type { Payout, PayoutColumn, PayoutSheet, ReadRow }

const symbolHeaders = ['symbol', 'tokensymbol', 'asset', 'currency', 'coin']
const nameHeaders = ['payee', 'contact', 'name']

export const payoutLayout: Layout<PayoutColumn> = {
  columns: {
    type: ['tokentype', 'type'],
    token: ['tokenaddress', 'token'],
    receiver: ['receiver', 'recipient', 'to'],
    amount: ['amount', 'value'],
    id: ['id', 'tokenid'],
    memo: ['memo'],
  },
  fallbacks: {
    receiver: [['address', 'wallet', 'walletaddress', 'addressens'], ...nameHeaders.map((name) => [name])],
    token: [symbolHeaders],
  },
  required: ['receiver', 'amount'],
  most: limits.calls,
}

const types: Record<string, Payout['type']> = {
  native: 'native',
  erc20: 'erc20',
  nft: 'nft',
  erc721: 'nft',
  erc1155: 'nft',
}

function tableOf(input: string): { text: string; header?: Header } {
  const text = acceptText(input)
  const header = findHeader(text, payoutLayout)
  return header ? { text, header } : (withoutHeader(text) ?? { text })
}

const placeOf = (keys: string[], column: PayoutColumn): number =>
  placesOfColumn(keys, payoutLayout, column)[0] ?? -1

const headingOf = (keys: string[], column: PayoutColumn): string => keys[placeOf(keys, column)] ?? ''

export const holdsPayouts = ({ text }: Worksheet): boolean => tableOf(text).header !== undefined

function assetOf({ keys }: Header): PayoutSheet['asset'] {
  if (headingOf(keys, 'type') || headingOf(keys, 'token')) return 'named'
  return keys.includes('receiver') ? 'assumed' : 'unknown'
}

const longestNameCell = 200

const isName = (text: string): boolean =>
  text.length <= longestNameCell && /\p{L}/u.test(text) && !isMeantAsAddress(text) && !isFormulaError(text)

/** Left unread, a column of tokens would turn their payments into the coin's, and one of addresses would give way to names. */
function assertNothingMissed({ rows, unread, delimiter, header: { keys } }: Table<PayoutColumn>): void {
  const heading = headingOf(keys, 'token')
  const suspect = symbolHeaders.includes(heading)
    ? !rows.some(({ cells }) => isName(bare(cells.token))) && heading
    : rows.every(({ cells }) => !cells.token) &&
      unread.find((key) => /tok|asset|currency|contract|symbol|coin/.test(key))
  if (suspect)
    throw invalid(
      `The column "${suspect}" seems to name the token. Head it token_address, and give the token's address.`,
    )
  if (!nameHeaders.includes(headingOf(keys, 'receiver'))) return
  for (const { text = '' } of rows) {
    const { values } = readRecord(text, delimiter)
    const missed = keys.find(
      (key, place) => (!key || unread.includes(key)) && namesSomeone(values[place] ?? ''),
    )
    if (missed !== undefined)
      throw invalid(`The column "${missed}" seems to hold the addresses. Head it receiver.`)
  }
}

function warningsOfUnread(unread: string[]): string[] {
  const hint = unread.some((key) => /^(note|description|reference|comment)/.test(key))
    ? ' To show one to co-owners and keep it for the books, head it memo.'
    : ''
  return unread.length > 0 ? [`These columns are not used: ${unread.join(', ')}.${hint}`] : []
}

const mostTotals = 100

export function readSheet(input: string | Worksheet): PayoutSheet {
  const { text, numbers }: Worksheet = typeof input === 'string' ? { text: input } : input
  const found = tableOf(text)
  const table = readTable(found.text, payoutLayout, found.header)
  const { header } = table
  // A workbook's row is read as text if its cells were parted again.
  const amountPlace = header.delimiter === '\t' ? placeOf(header.keys, 'amount') : -1
  const [payments, totals, skipped]: [SheetRow[], TotalRow[], SkippedLine[]] = [[], [], [...table.skipped]]
  for (const row of table.rows) {
    const number = numbers?.[row.line - 1]?.[amountPlace]
    const total = totals.length < mostTotals ? asTotal(row, header.delimiter) : undefined
    if (total) {
      totals.push({ ...total, isNumber: number !== undefined })
      skipped.push({ line: row.line, text: row.text ?? '', reason: 'total' })
    } else payments.push(number ? { ...row, number } : row)
  }
  if (payments.length === 0) throw invalid('The file has a header, but no payout.')
  assertNothingMissed({ ...table, rows: payments })
  const { rows, warnings } = withoutRowCounter(payments, header)
  return {
    rows,
    skipped,
    totals,
    header,
    mark: impliedMark({ rows, header }) ?? agreedMark(rows),
    asset: assetOf(header),
    warnings: [...warnings, ...warningsOfSkipped(table), ...warningsOfUnread(table.unread)],
  }
}

/** The "eth" of "eth:0x…". */
const networkPrefix = /^([\w-]+):(?=0x)/

/** With `takesNames`, contacts' names and tokens' symbols are passed on, for whoever has the address book and the holdings. */
type Reading = { takesNames?: boolean }

function readAddress(text: string, hint: string): Address {
  if (isName(text)) throw invalid(`${quote(text)} is not an address: 0x and 40 hex digits. ${hint}`)
  return parseAddress(text)
}

function readReceiver(text: string, { takesNames }: Reading): string {
  if (!text) throw invalid('the receiver is missing.')
  if (isEnsName(text)) return text.toLowerCase()
  return takesNames && isName(text)
    ? text
    : readAddress(text.replace(networkPrefix, ''), "Only the extension knows your contacts' names.")
}

function readToken(text: string, { takesNames }: Reading): Pick<Payout, 'token' | 'symbol'> {
  if (!text || /^0x0{40}$/.test(text)) return { token: null }
  return takesNames && isName(text)
    ? { token: null, symbol: text }
    : { token: readAddress(text, 'Only the extension knows which token a symbol means.') }
}

function readId(text: string, mark: DecimalMark | undefined): string {
  if (!text) throw invalid("the NFT's id is missing.")
  // A spreadsheet rounds a long id into scientific notation, and that would be another NFT.
  const id = readInteger(text) ?? (/e/i.test(text) ? undefined : readInteger(readNumber(text, mark)))
  if (id === undefined || id < 0n)
    throw invalid(`${quote(text)} is not an NFT's id. Write out all its digits.`)
  return id.toString()
}

export function readPayout(
  { cells, problem, number }: SheetRow,
  mark: DecimalMark | undefined,
  reading: Reading = {},
): Payout {
  if (problem) throw invalid(problem)
  const [named = '', tokenText = '', id = ''] = [cells.type, cells.token, cells.id].map(bare)
  const { token, symbol } = readToken(tokenText, reading)
  const type = named
    ? lookUp(types, named.toLowerCase().replace(/[\s_-]/g, ''))
    : token || symbol
      ? 'erc20'
      : 'native'
  if (!type) throw invalid(`${quote(named)} is no token type. Use native, erc20 or nft.`)
  if (symbol && type === 'nft') throw invalid(`give the NFT's address in place of ${quote(symbol)}.`)
  if (!symbol && (type === 'native') === Boolean(token))
    throw invalid(token ? 'a native payment has no token address.' : 'the token address is missing.')
  if (type !== 'nft' && id)
    throw invalid(
      `only an NFT has an id, but this row has ${quote(id)}. If that is part of the amount, put quotes around the amount.`,
    )
  const amount = type === 'nft' && !cells.amount ? null : readNumber(cells.amount, number ? '.' : mark)
  if (type === 'nft' && amount?.includes('.')) throw invalid('an NFT comes in whole numbers.')
  // A sheet that was held through an update has no such cell.
  const memo = tidyMemo(unguard(cells.memo ?? ''))
  return {
    type,
    token,
    to: readReceiver(bare(cells.receiver), reading),
    amount,
    id: type === 'nft' ? readId(id, mark) : null,
    ...(symbol && { symbol }),
    ...(memo && { memo }),
  }
}

export function readRows({ rows, mark, asset }: PayoutSheet, reading: Reading = {}): ReadRow[] {
  return rows.map((row) => {
    try {
      const payout = readPayout(row, mark, reading)
      if (!row.number) assertFitsMark(row.cells.amount, mark)
      return {
        line: row.line,
        payout: asset === 'unknown' ? { ...payout, type: null } : payout,
        network: networkPrefix.exec(bare(row.cells.receiver))?.[1]?.toLowerCase(),
      }
    } catch (error) {
      return { line: row.line, problem: messageOf(error) }
    }
  })
}

/** What the screen would have asked. */
function assumptionsOf(sheet: PayoutSheet): string[] {
  const [first] = ambiguousRows(sheet.rows)
  return [
    ...(first && sheet.mark && !impliedMark(sheet)
      ? [
          `Amounts such as ${quote(first.cells.amount)} on line ${first.line} can be read in two ways. They are read with a ${markNames[sheet.mark]}, as the others are written.`,
        ]
      : []),
    ...(sheet.asset === 'assumed' ? ['No column names the asset, so it is read as the native token.'] : []),
    ...(sheet.asset === 'unknown' ? ['No column names the asset.'] : []),
  ]
}

/** The whole file, or an error that lists every bad row. */
export function readPayouts(input: string | Worksheet): { rows: Payout[]; warnings: string[] } {
  const sheet = readSheet(input)
  const rows = readRows(sheet)
  refuseRows([...rows, ...checkTotals(sheet, rows)])
  return {
    rows: rows.flatMap(({ payout }) => payout ?? []),
    warnings: [
      ...assumptionsOf(sheet),
      ...warningsOfAmounts(sheet.rows),
      ...sheet.warnings,
      ...flagsOf(sheet, rows).map(({ line, detail }) => `Line ${line}: ${detail}`),
    ],
  }
}
