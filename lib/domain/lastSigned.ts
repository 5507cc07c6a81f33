// When each owner last signed. A signature holds no time, so the time is that of the block which executed it.
import type { Address } from 'viem'
import { ownersAddedBy } from '../safe/newOwners'
import type { LedgerEntry } from './books/ledger'
import { isLongAgo } from './keyProofs'
import { isIntact, isPending, isTransaction, nonceOf, type Proposal } from './proposals'
import { actionsOn } from './queuedOwnership'
import type { AddedSafe } from './safes'

export type LastSigned = {
  /** When the owner was added, if the history that was read shows it. */
  joinedAt?: number
  executed?: { nonce?: bigint; at: number }
  /** The last in the queue that the owner has signed, and since when Shards knows of it. */
  waiting?: { nonce: bigint; knownSince: number }
}

/** `since` is the time of the oldest execution that was read, and `unread` counts those whose signers are unknown. */
export type Signings = { of(owner: Address): LastSigned; read: number; unread: number; since?: number }

const adds = (safe: AddedSafe, { call, hasFailed }: LedgerEntry, owner: Address): boolean =>
  call !== undefined &&
  !hasFailed &&
  ownersAddedBy(actionsOn(safe, call)).some((added) => added.safe === safe.safe && added.owner === owner)

/**
 * `entries` are newest first, with signers that were recovered from the chain. An execution carries no more signatures than
 * it needs, so those that the Safe's `proposals` hold besides count too.
 */
export function signingsIn(
  safe: AddedSafe,
  entries: readonly LedgerEntry[],
  proposals: readonly Proposal[],
): Signings {
  const executions = entries.filter(({ cause }) => cause === 'owners')
  const read = executions.filter(({ signers }) => signers)
  const transactions = proposals.filter(isTransaction).filter(isIntact)
  return {
    read: read.length,
    unread: executions.length - read.length,
    since: read.at(-1)?.timestamp,
    of(owner) {
      const signed = transactions.filter(({ signatures }) => signatures.some((each) => each.owner === owner))
      const hashes = new Set<string | undefined>(signed.map(({ hash }) => hash))
      const last = read.find(({ signers, safeTxHash }) => signers?.includes(owner) || hashes.has(safeTxHash))
      const [waiting] = signed
        .filter(isPending)
        .map((proposal) => ({ nonce: nonceOf(proposal), knownSince: proposal.createdAt }))
        .sort((a, b) => Number(b.nonce - a.nonce))
      const joinedAt = entries.find((entry) => adds(safe, entry, owner))?.timestamp
      return {
        joinedAt,
        executed: last?.timestamp ? { nonce: last.nonce, at: last.timestamp } : undefined,
        waiting,
      }
    },
  }
}

/** Whether a key is known to have given no sign for long. `signs` are the times of those that it has given, and of its joining. */
export const isSilent = ({ since, unread }: Signings, signs: readonly number[], now: number): boolean =>
  // A short history proves nothing, and an execution that could not be read may be this owner's.
  since !== undefined && unread === 0 && [since, ...signs].every((time) => isLongAgo(time, now))
