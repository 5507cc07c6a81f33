import { toDecimal } from '../../core/amounts'
import { writeCsv } from '../../formats/writeCsv'
import type { HistoryEntry } from '../../protocol/backend'
import type { AddedSafe } from '../../protocol/safes'
import { decodeCall, flatten } from '../../safe/decode'
import type { Vocabulary } from '../../safe/describe'
import type { Transfer } from './entries'
import { titleOf } from './entries'

/** The payments in an entry. A batch has several. */
function transfersIn(words: Vocabulary, { what }: HistoryEntry, { safe, state }: AddedSafe): Transfer[] {
  if (what.kind !== 'call') return what.kind === 'transfer' ? [what] : []
  return flatten(decodeCall(what.call, safe, state.libraries)).flatMap((action): Transfer[] => {
    const common = { kind: 'transfer', direction: 'OUTGOING', from: safe } as const
    if (action.account !== safe) return []
    if (action.kind === 'coin') return [{ ...common, to: action.call.to, amount: action.call.value }]
    const facts = words.tokens[action.call.to]
    return action.kind === 'transfer' && action.from === safe && facts?.standard === 'erc20'
      ? [{ ...common, to: action.to, token: action.call.to, amount: action.amount, ...facts }]
      : []
  })
}

export function historyCsv(words: Vocabulary, entries: readonly HistoryEntry[], safe: AddedSafe): string {
  const rows = entries.flatMap((entry) => {
    const common = [
      entry.timestamp ? new Date(entry.timestamp).toISOString() : '',
      entry.nonce?.toString(),
      entry.status,
      titleOf(words, entry, safe),
      entry.txHash,
      entry.safeTxHash,
    ]
    const payments = transfersIn(words, entry, safe).map(
      ({ direction, from, to, token, symbol, decimals, amount, tokenId }) => {
        const places = token ? decimals : words.currency.decimals
        return [
          ...common,
          direction,
          from,
          to,
          token ? symbol : words.currency.symbol,
          token,
          amount === undefined || places === undefined ? '' : toDecimal(amount, places),
          amount?.toString(),
          tokenId?.toString(),
        ]
      },
    )
    return payments.length > 0 ? payments : [common]
  })
  return writeCsv(
    [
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
    ],
    rows,
  )
}
