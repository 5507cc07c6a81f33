// What a transaction is simulated on top of.
import type { Address } from 'viem'
import { uniqueBy } from '../../core/lists'
import { decodeCall, flatten } from '../../safe/decode'
import { deploymentAt } from '../../safe/deployments'
import type { SafeState } from '../../safe/state'
import { type Tokens, type Transfer, transferCall } from '../../safe/tokens'
import { batch, type SafeTransaction, toTransaction } from '../../safe/transactions'

/** A transaction that waits in a Safe's queue, with how many owners have signed it. */
export type Queued = { transaction: SafeTransaction; signatures: number }

/** For each nonce below `nonce`, the transaction that has the most signatures. */
export function likeliestBefore(queue: readonly Queued[], nonce: bigint): SafeTransaction[] {
  const earlier = queue
    .filter(({ transaction }) => transaction.nonce < nonce)
    .sort((a, b) => Number(a.transaction.nonce - b.transaction.nonce) || b.signatures - a.signatures)
  return uniqueBy(earlier, ({ transaction }) => transaction.nonce).map(({ transaction }) => transaction)
}

type Sum = Extract<Transfer, { standard: 'coin' | 'erc20' }>
type Payer = { safe: Address; state: SafeState; tokens: Tokens }

const hasBatches = ({ libraries }: SafeState): boolean =>
  libraries.some((address) => deploymentAt(address)?.name === 'MultiSendCallOnly')

/** Nothing unless it only pays the coin or tokens to others. */
function transfersOf(transaction: SafeTransaction, { safe, state, tokens }: Payer): Sum[] | undefined {
  const actions = flatten(decodeCall(transaction, safe, state.libraries)).filter(
    ({ kind }) => kind !== 'batch',
  )
  const transfers = actions.flatMap((action): Sum[] => {
    const { to, value } = action.call
    if (action.kind === 'coin') return [{ standard: 'coin', to, amount: value }]
    const isPlain = action.kind === 'transfer' && action.from === safe && value === 0n
    return isPlain && tokens[to]?.standard === 'erc20'
      ? [{ standard: 'erc20', token: to, to: action.to, amount: action.amount }]
      : []
  })
  const isAll = transfers.length === actions.length && transfers.every(({ to }) => to !== safe)
  return isAll && transaction.gasPrice === 0n ? transfers : undefined
}

/**
 * For plain payments, all that earlier plain payments change is what the Safe has left. So a run of them stands as one
 * transfer of each asset, and a payout's parts cost no more for coming late.
 */
export function summarise(
  earlier: readonly SafeTransaction[],
  own: SafeTransaction,
  payer: Payer,
): SafeTransaction[] | undefined {
  if (!transfersOf(own, payer)) return undefined
  const sums = new Map<Address | undefined, Sum>()
  let kept = earlier.length
  for (; kept > 0; kept--) {
    const transfers = transfersOf(earlier[kept - 1] as SafeTransaction, payer)
    if (!transfers) break
    for (const transfer of transfers) {
      const token = 'token' in transfer ? transfer.token : undefined
      sums.set(token, { ...transfer, amount: transfer.amount + (sums.get(token)?.amount ?? 0n) })
    }
  }
  const calls = [...sums.values()]
  // Several calls need the library, which a queue of single payments does not prove to be there.
  if (calls.length === 0 || calls.some(({ amount }) => amount >> 256n) || !hasBatches(payer.state))
    return undefined
  const summary = toTransaction(
    batch(
      calls.map((sum) => transferCall(payer.safe, sum)),
      payer.state.libraries,
    ),
    0n,
  )
  return [...earlier.slice(0, kept), summary]
}
