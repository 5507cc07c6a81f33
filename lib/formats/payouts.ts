import type { Address } from 'viem'
import { isEnsName, parseAddress } from '../core/addresses'
import { invalid, messageOf } from '../core/errors'
import { lookUp } from '../core/json'
import { limits } from '../core/limits'
import { readInteger } from '../core/schemas'
import { quote } from '../core/text'
import { withoutHeader } from './headerless'
import { type DecimalMark, markNames, readNumber } from './numbers'
import { flagsOf } from './payoutFlags'
import { withoutRowCounter } from './rowCounter'
import { agreedMark, ambiguousRows, assertFitsMark, impliedMark, warningsOfAmounts } from './sheetMark'
import {
  bare,
  findHeader,
  type Header,
  type Layout,
  readTable,
  refuseRows,
  type SkippedLine,
  type TableRow,
  warningsOfSkipped,
} from './table'
import { unfenced } from './text'

export type PayoutColumn = 'type' | 'token' | 'receiver' | 'amount' | 'id'

/** `to` is an address, or a name still to be resolved. `amount` is in whole tokens. `type` is null until the asset is known. */
export type Payout = {
  type: 'native' | 'erc20' | 'nft' | null
  token: Address | null
  to: string
  amount: string | null
  id: string | null
}

export type SheetRow = TableRow<PayoutColumn>

export type PayoutSheet = {
  rows: SheetRow[]
  skipped: SkippedLine[]
  /** The rows that the user has removed, each of which is also among the skipped lines. */
  removed?: SheetRow[]
  header: Header
  mark: DecimalMark | undefined
  /** Where no column names the asset, it is either taken to be the coin or left open. */
  asset: 'named' | 'assumed' | 'unknown'
  warnings: string[]
}

export const payoutLayout: Layout<PayoutColumn> = {
  columns: {
    type: ['tokentype', 'type'],
    token: ['tokenaddress', 'token'],
    receiver: ['receiver', 'recipient', 'to'],
    amount: ['amount', 'value'],
    id: ['id', 'tokenid'],
  },
  fallbacks: { receiver: ['address', 'wallet', 'walletaddress', 'addressens'] },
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
  const text = unfenced(input)
  const header = findHeader(text, payoutLayout)
  return header ? { text, header } : (withoutHeader(text) ?? { text })
}

function assetOf({ keys }: Header): PayoutSheet['asset'] {
  const { type, token } = payoutLayout.columns
  if (keys.some((key) => type.includes(key) || token.includes(key))) return 'named'
  return keys.includes('receiver') ? 'assumed' : 'unknown'
}

export function readSheet(input: string): PayoutSheet {
  const found = tableOf(input)
  const table = readTable(found.text, payoutLayout, found.header)
  const { header, skipped, unread } = table
  if (table.rows.length === 0) throw invalid('The file has a header, but no payout.')
  // Left unread, such a column would turn token payments into payments of the coin.
  const suspect =
    table.rows.every(({ cells }) => !cells.token) &&
    unread.find((key) => /tok|asset|currency|contract|symbol|coin/.test(key))
  if (suspect)
    throw invalid(
      `The column "${suspect}" seems to name the token. Head it token_address, and give the token's address.`,
    )
  const { rows, warnings } = withoutRowCounter(table.rows, header)
  return {
    rows,
    skipped,
    header,
    mark: impliedMark({ rows, header }) ?? agreedMark(rows),
    asset: assetOf(header),
    warnings: [
      ...warnings,
      ...warningsOfSkipped(table),
      ...(unread.length > 0 ? [`These columns are not used: ${unread.join(', ')}.`] : []),
    ],
  }
}

/** The "eth" of "eth:0x…". */
const networkPrefix = /^([\w-]+):(?=0x)/

function readReceiver(text: string): string {
  if (!text) throw invalid('the receiver is missing.')
  return isEnsName(text) ? text.toLowerCase() : parseAddress(text.replace(networkPrefix, ''))
}

function readId(text: string, mark: DecimalMark | undefined): string {
  if (!text) throw invalid("the NFT's id is missing.")
  // A spreadsheet rounds a long id into scientific notation, and that would be another NFT.
  const id = readInteger(text) ?? (/e/i.test(text) ? undefined : readInteger(readNumber(text, mark)))
  if (id === undefined || id < 0n)
    throw invalid(`${quote(text)} is not an NFT's id. Write out all its digits.`)
  return id.toString()
}

export function readPayout({ cells, problem }: SheetRow, mark: DecimalMark | undefined): Payout {
  if (problem) throw invalid(problem)
  const [named = '', tokenText, id = ''] = [cells.type, cells.token, cells.id].map(bare)
  const token = tokenText && !/^0x0{40}$/.test(tokenText) ? parseAddress(tokenText) : null
  const type = named ? lookUp(types, named.toLowerCase().replace(/[\s_-]/g, '')) : token ? 'erc20' : 'native'
  if (!type) throw invalid(`${quote(named)} is no token type. Use native, erc20 or nft.`)
  if ((type === 'native') === Boolean(token))
    throw invalid(token ? 'a native payment has no token address.' : 'the token address is missing.')
  if (type !== 'nft' && id)
    throw invalid(
      `only an NFT has an id, but this row has ${quote(id)}. If that is part of the amount, put quotes around the amount.`,
    )
  const amount = type === 'nft' && !cells.amount ? null : readNumber(cells.amount, mark)
  if (type === 'nft' && amount?.includes('.')) throw invalid('an NFT comes in whole numbers.')
  return {
    type,
    token,
    to: readReceiver(bare(cells.receiver)),
    amount,
    id: type === 'nft' ? readId(id, mark) : null,
  }
}

/** `network` is the short name that the receiver's address is marked with. */
export type ReadRow = { line: number; payout?: Payout; network?: string; problem?: string }

export function readRows({ rows, mark, asset }: PayoutSheet): ReadRow[] {
  return rows.map((row) => {
    try {
      const payout = readPayout(row, mark)
      assertFitsMark(row.cells.amount, mark)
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
export function readPayouts(text: string): { rows: Payout[]; warnings: string[] } {
  const sheet = readSheet(text)
  const rows = readRows(sheet)
  refuseRows(rows)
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
