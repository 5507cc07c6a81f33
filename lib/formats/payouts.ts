import type { Address } from 'viem'
import { isEnsName, parseAddress } from '../core/addresses'
import { invalid, messageOf } from '../core/errors'
import { lookUp } from '../core/json'
import { limits } from '../core/limits'
import { readInteger } from '../core/schemas'
import { quote } from '../core/text'
import { type DecimalMark, marksShownBy, readNumber } from './numbers'
import { bare, type Layout, readTable, refuseRows, type TableRow } from './table'
import { unfenced } from './text'

export type PayoutColumn = 'type' | 'token' | 'receiver' | 'amount' | 'id'

/** `to` is an address, or a name still to be resolved. `amount` is in whole tokens. */
export type Payout = {
  type: 'native' | 'erc20' | 'nft'
  token: Address | null
  to: string
  amount: string | null
  id: string | null
}

export type PayoutSheet = {
  rows: TableRow<PayoutColumn>[]
  mark: DecimalMark | undefined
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

export function readSheet(text: string): PayoutSheet {
  const { rows, delimiter, unread } = readTable(unfenced(text), payoutLayout)
  if (rows.length === 0) throw invalid('The file has a header, but no payout.')
  // Left unread, such a column would turn token payments into payments of the coin.
  const suspect =
    rows.every(({ cells }) => !cells.token) &&
    unread.find((key) => /tok|asset|currency|contract|symbol|coin/.test(key))
  if (suspect)
    throw invalid(
      `The column "${suspect}" seems to name the token. Head it token_address, and give the token's address.`,
    )
  const amounts = rows.map(({ cells }) => cells.amount)
  const [shown, other] = marksShownBy(amounts)
  // Where commas part the cells and no amount has one, the point is the decimal mark.
  const implied = delimiter === ',' && !amounts.some((amount) => amount.includes(',')) ? '.' : undefined
  const warnings = [
    ...(other ? ['Some amounts have a decimal point and some a decimal comma. Check each.'] : []),
    ...(amounts.some((amount) => /\d{5}e/i.test(amount))
      ? ['A spreadsheet may have rounded the amounts that are in scientific notation. Check them.']
      : []),
    ...(unread.length > 0 ? [`These columns are not used: ${unread.join(', ')}.`] : []),
  ]
  return { rows, mark: other ? undefined : (shown ?? implied), warnings }
}

function readReceiver(text: string): string {
  if (!text) throw invalid('the receiver is missing.')
  return isEnsName(text) ? text.toLowerCase() : parseAddress(text)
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
  { cells, problem }: TableRow<PayoutColumn>,
  mark: DecimalMark | undefined,
): Payout {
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

export type ReadRow = { line: number; payout?: Payout; problem?: string }

export function readRows({ rows, mark }: PayoutSheet): ReadRow[] {
  return rows.map((row) => {
    try {
      return { line: row.line, payout: readPayout(row, mark) }
    } catch (error) {
      return { line: row.line, problem: messageOf(error) }
    }
  })
}

/** The whole file, or an error that lists every bad row. */
export function readPayouts(text: string): { rows: Payout[]; warnings: string[] } {
  const sheet = readSheet(text)
  const rows = readRows(sheet)
  refuseRows(rows)
  return { rows: rows.flatMap(({ payout }) => payout ?? []), warnings: sheet.warnings }
}
