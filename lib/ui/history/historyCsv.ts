import { toDecimal } from '../../core/amounts'
import type { Happening, HistoryEntry } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { standingOf } from '../../domain/transfers'
import { writeCsv } from '../../formats/writeCsv'
import type { Action } from '../../safe/decode'
import { decodeCall, flatten } from '../../safe/decode'
import type { Vocabulary } from '../../safe/describe'
import { doubtOf } from './doubts'
import { titleOf } from './entries'

type Payment = Extract<Happening, { kind: 'transfer' }>

const columns = [
  'date',
  'nonce',
  'status',
  'description',
  'transaction_hash',
  'safe_tx_hash',
  'direction',
  'from',
  'to',
  'symbol',
  'token_address',
  'amount',
  'raw_amount',
  'token_id',
]

/** What one call takes out of the Safe: the coin that goes with it, and the tokens that it names. */
function paymentsBy(words: Vocabulary, action: Action): Payment[] {
  const { to: target, value, operation } = action.call
  const common = { kind: 'transfer', direction: 'OUTGOING', from: action.account } as const
  const facts = words.tokens[target]
  const token = { ...common, token: target, symbol: facts?.symbol }
  const payments: Payment[] = operation === 0 && value > 0n ? [{ ...common, to: target, amount: value }] : []
  if (action.kind === 'nft' && action.from === action.account)
    payments.push(...action.items.map(({ id, amount }) => ({ ...token, to: action.to, tokenId: id, amount })))
  if (action.kind === 'transfer' && action.from === action.account)
    payments.push(
      facts?.standard === 'erc721'
        ? { ...token, to: action.to, tokenId: action.amount }
        : {
            ...token,
            to: action.to,
            amount: action.amount,
            decimals: facts?.standard === 'erc20' ? facts.decimals : undefined,
          },
    )
  return payments
}

/** A batch has several. One that failed or is only claimed has none, or a sum over the file would count it. */
function paymentsIn(words: Vocabulary, entry: HistoryEntry, { safe, state }: AddedSafe): Payment[] {
  const { what, status } = entry
  if (status !== 'SUCCESS' || what.kind === 'other' || standingOf(entry) === 'claimed') return []
  if (what.kind === 'transfer') return [what]
  return flatten(decodeCall(what.call, safe, state.libraries))
    .filter(({ account }) => account === safe)
    .flatMap((action) => paymentsBy(words, action))
}

function cellsOf(
  { currency }: Vocabulary,
  { direction, from, to, token, amount, tokenId, ...rest }: Payment,
): unknown[] {
  const { symbol, decimals } = token ? rest : currency
  const whole = amount === undefined || decimals === undefined ? '' : toDecimal(amount, decimals)
  return [direction, from, to, symbol, token, whole, amount?.toString(), tokenId?.toString()]
}

/** One row for each payment, and one for an entry that has none. */
export function historyCsv(words: Vocabulary, entries: readonly HistoryEntry[], safe: AddedSafe): string {
  const rows = entries.flatMap((entry) => {
    const { timestamp, nonce, status, txHash, safeTxHash } = entry
    const doubt = doubtOf(entry)
    const common = [
      timestamp ? new Date(timestamp).toISOString() : '',
      nonce?.toString(),
      status,
      titleOf(words, entry, safe) + (doubt ? ` (${doubt.tag})` : ''),
      txHash,
      safeTxHash,
    ]
    const payments = paymentsIn(words, entry, safe)
      .filter(({ amount }) => amount !== 0n)
      .map((payment) => [...common, ...cellsOf(words, payment)])
    return payments.length > 0 ? payments : [common]
  })
  return writeCsv(columns, rows)
}
