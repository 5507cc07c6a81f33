import { formatAmount, toDecimal } from '../../core/amounts'
import { reveal, shortAddress, shorten } from '../../core/text'
import { writeCsv } from '../../formats/writeCsv'
import type { Happening, HistoryEntry } from '../../protocol/backend'
import { isTransaction, nonceOf, type Proposal } from '../../protocol/proposals'
import type { AddedSafe } from '../../protocol/safes'
import { decodeCall, flatten, tokenOf } from '../../safe/decode'
import { coinAmount, describeAction, nameIn, type Vocabulary } from '../../safe/describe'

type Transfer = Extract<Happening, { kind: 'transfer' }>

/** Our own receipts, which a backend may not have indexed yet. */
export function executedEntries(proposals: readonly Proposal[]): HistoryEntry[] {
  return proposals.filter(isTransaction).flatMap((proposal): HistoryEntry[] => {
    const { status, hash: safeTxHash, payload } = proposal
    if (status.step !== 'executed' && status.step !== 'failed') return []
    return [
      {
        id: safeTxHash,
        safeTxHash,
        txHash: status.hash,
        timestamp: status.at,
        nonce: nonceOf(proposal),
        status: status.step === 'executed' ? 'SUCCESS' : 'FAILED',
        what: { kind: 'call', call: payload.transaction },
      },
    ]
  })
}

export function amountOf(
  words: Vocabulary,
  { token, symbol, decimals, amount = 0n, tokenId }: Transfer,
): string {
  if (!token) return coinAmount(words, amount)
  const name = symbol ? reveal(shorten(symbol)) : `token ${shortAddress(token)}`
  if (tokenId !== undefined) return `${name} #${tokenId}`
  return decimals === undefined
    ? `${formatAmount(amount, 0)} raw units of ${name}`
    : `${formatAmount(amount, decimals)} ${name}`
}

export const tokensIn = ({ what }: HistoryEntry, { safe, state }: AddedSafe): `0x${string}`[] =>
  what.kind === 'call'
    ? flatten(decodeCall(what.call, safe, state.libraries)).flatMap((action) => tokenOf(action) ?? [])
    : []

export function titleOf(words: Vocabulary, { what }: HistoryEntry, { safe, state }: AddedSafe): string {
  if (what.kind === 'other') return reveal(what.title)
  if (what.kind === 'call') return describeAction(words, decodeCall(what.call, safe, state.libraries))
  const amount = amountOf(words, what)
  if (what.direction === 'UNKNOWN')
    return `Move ${amount} from ${nameIn(words, what.from)} to ${nameIn(words, what.to)}`
  return what.direction === 'INCOMING'
    ? `Receive ${amount} from ${nameIn(words, what.from)}`
    : `Send ${amount} to ${nameIn(words, what.to)}`
}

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
