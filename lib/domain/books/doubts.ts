// Any contract can log a transfer that names the Safe.
import type { Address } from 'viem'
import { isUnlisted, type LedgerEntry, type Movement } from './ledger'

export type Doubt = { tag: string; tone: 'warn' | 'bad'; why: string }

const doubts = {
  imitation: {
    tag: 'Imitation',
    tone: 'bad',
    why: 'This imitates a real transfer, so that you copy the wrong address from it.',
  },
  unlistedImitation: {
    tag: 'Imitation',
    tone: 'bad',
    why: 'The owners did not make this transfer, and its token is on no list. Thieves forge such entries, so that you copy the wrong address. If the Safe does hold this token, watch it under Assets and check its approvals.',
  },
  claimed: {
    tag: 'Unverified',
    tone: 'warn',
    why: 'The owners did not make this transfer. Either an approved spender did, or it is forged.',
  },
  taken: {
    tag: 'Not by the owners',
    tone: 'warn',
    why: 'This left the Safe with no transaction of its own, as when an approved spender takes it or an order is filled. If you did not expect it, check Approvals.',
  },
  shared: {
    tag: 'Check the amounts',
    tone: 'warn',
    why: 'Another contract executed this. Some of what moved may be its own doing, and not what the owners signed.',
  },
  unlisted: {
    tag: 'Unlisted token',
    tone: 'warn',
    why: "This token is on no list, and anyone can give a token any symbol. Check the token's address.",
  },
} as const

/**
 * `taken`: a listed token left the Safe, though the Safe executed nothing. `claimed`: an unlisted one says so, or
 * nothing moved. `plain` is all else.
 */
export type Standing = 'plain' | 'taken' | 'claimed'

export function standingOf(safe: Address, { cause }: LedgerEntry, movement: Movement): Standing {
  const { token, from, to, amount, isListed, isImitation } = movement
  if (cause !== 'others') return 'plain'
  if (amount === 0n) return 'claimed'
  if (!token || from !== safe || to === safe) return 'plain'
  return (isListed || movement.isBorneOut) && !isImitation ? 'taken' : 'claimed'
}

/** Why a movement is not the plain transfer that it seems. Hardly any real collection is listed, so an NFT is doubted less. */
export function doubtOf(safe: Address, entry: LedgerEntry, movement: Movement): Doubt | undefined {
  const { id, amount, isListed, isImitation } = movement
  const standing = standingOf(safe, entry, movement)
  if (entry.isShared) return doubts.shared
  if (standing === 'taken') return doubts.taken
  if (standing === 'claimed' && id !== undefined) return doubts.claimed
  if (standing === 'claimed' && !isListed && amount > 0n) return doubts.unlistedImitation
  if (standing === 'claimed' || isImitation) return doubts.imitation
  return entry.cause === 'others' && isUnlisted(movement) ? doubts.unlisted : undefined
}

/** The gravest of an entry's. */
export function gravestDoubt(safe: Address, entry: LedgerEntry): Doubt | undefined {
  const found = entry.movements.flatMap((movement) => doubtOf(safe, entry, movement) ?? [])
  return found.find(({ tone }) => tone === 'bad') ?? found[0]
}

/** Transfers of nothing, which anyone can make of a real token. */
export const isEmpty = ({ cause, movements }: LedgerEntry): boolean =>
  cause === 'others' && movements.length > 0 && movements.every(({ amount }) => amount === 0n)
