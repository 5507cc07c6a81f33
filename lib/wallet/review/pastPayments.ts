import type { Address } from 'viem'
import { largest, unique, uniqueBy } from '../../core/lists'
import { count } from '../../core/text'
import { groupOfProposals } from '../../domain/archive'
import type { HistoryEntry } from '../../domain/backend'
import { executedEntries, hidesCall } from '../../domain/history'
import type { AddedSafe } from '../../domain/safes'
import { type Action, decodeCall, flatten } from '../../safe/decode'
import type { Engine } from '../engine'
import type { AskInTime, Finding } from './askInTime'
import { describeTokens } from './describeTokens'
import { fillInCalls } from './fillInCalls'
import { firstMissing, listExecuted } from './listExecuted'

/** `mayBeNft` marks a call that an ERC-20 and an ERC-721 share, in which `amount` may be an id. */
type Sent = { token?: Address; id?: bigint; to: Address; amount: bigint; mayBeNft?: boolean }
type Payment = Omit<Sent, 'mayBeNft'> & { at: number; nonce: bigint }

const mostOwnRecalled = 200

function sentBy(action: Action, safe: Address): Sent[] {
  const { to: target, value } = action.call
  if (action.account !== safe) return []
  if (action.kind === 'coin') return [{ to: target, amount: value }]
  if (action.kind === 'transfer' && action.from === safe)
    return [{ token: target, to: action.to, amount: action.amount, mayBeNft: true }]
  return action.kind === 'nft' && action.from === safe
    ? action.items.map(({ id, amount = 1n }) => ({ token: target, id, to: action.to, amount }))
    : []
}

function sentIn({ what }: HistoryEntry, { safe, state }: AddedSafe): Sent[] {
  if (what.kind === 'call')
    return flatten(decodeCall(what.call, safe, state.libraries)).flatMap((action) => sentBy(action, safe))
  if (what.kind !== 'transfer' || what.from !== safe || what.isImitation) return []
  const { token, tokenId: id, to, amount = 1n } = what
  return [
    { ...(token && { token }), ...(id !== undefined && { id }), to, amount, mayBeNft: id === undefined },
  ]
}

const unsure = (reason: string): string =>
  `${reason}, so a look-alike of an earlier recipient, or a repeated payment, would be missed.`

/**
 * Only what the owners executed counts, and only if it moved something: anyone can put a transfer into a Safe's history.
 * The history is read back to `reach`, and `gaps` tell what is missing after `since`.
 */
export async function pastPayments(
  engine: Engine,
  { safe, since, reach = since }: { safe: AddedSafe; since: number; reach?: number },
  inTime: { history: AskInTime; tokens: AskInTime },
): Promise<Finding<Payment[]> & { lastUnread?: bigint }> {
  const selection = { group: groupOfProposals(safe.id, 'transaction'), limit: mostOwnRecalled }
  const own = executedEntries((await inTime.history(() => engine.store.proposals.list(selection))) ?? [])
  const listed = await listExecuted(engine, { safe, since: reach, own }, inTime.history)
  // Shards' own record has the call, but only the time at which it learned of the execution.
  const times = new Map(listed?.map(({ nonce, timestamp }) => [nonce, timestamp]))
  const executed = uniqueBy([...own, ...(listed ?? [])], ({ nonce }) => nonce)
    .filter(({ nonce }) => nonce !== undefined)
    .map((entry) => ({ ...entry, timestamp: times.get(entry.nonce) ?? entry.timestamp }))
  const succeeded = executed.filter(({ status }) => status === 'SUCCESS')
  const entries = await fillInCalls(engine, { safe: safe.id, entries: succeeded }, inTime.history)

  const sent = entries.flatMap((entry) =>
    sentIn(entry, safe).map((each) => ({ ...each, at: entry.timestamp ?? 0, nonce: entry.nonce ?? 0n })),
  )
  const tokens = unique(sent.flatMap(({ token, mayBeNft }) => (token && mayBeNft ? [token] : [])))
  const facts = await inTime.tokens(() => describeTokens(engine, { chainId: safe.chainId, tokens }))
  const payments = sent.map(({ mayBeNft, ...payment }) =>
    mayBeNft && payment.token && facts?.[payment.token]?.standard === 'erc721'
      ? { ...payment, id: payment.amount, amount: 1n }
      : payment,
  )

  const missing = firstMissing(executed, { safe, since })
  const hidden = entries.filter(hidesCall)
  const unread = hidden.filter(({ timestamp = since }) => reach === since || timestamp >= since).length
  const lastUnread = largest(
    firstMissing(executed, { safe, since: reach }) ?? -1n,
    ...hidden.map(({ nonce = -1n }) => nonce),
  )
  const reasons = [
    !listed && "The Safe's history could not be read",
    listed && missing !== undefined && `The Safe's history was read only in part, without nonce ${missing}`,
    unread > 0 && `The payments in ${count(unread, 'earlier transaction')} could not be read`,
  ]
  return {
    found: payments.filter(({ amount }) => amount > 0n).sort((a, b) => b.at - a.at),
    lastUnread: lastUnread < 0n ? undefined : lastUnread,
    gaps: reasons.flatMap((reason) => (reason ? [unsure(reason)] : [])),
  }
}
