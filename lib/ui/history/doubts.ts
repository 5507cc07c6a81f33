import type { HistoryEntry } from '../../domain/backend'
import { standingOf } from '../../domain/transfers'

type Doubt = { tag: string; tone: 'warn' | 'bad'; why: string }

const doubts = {
  imitation: {
    tag: 'Imitation',
    tone: 'bad',
    why: 'This imitates a real transfer, so that you copy the wrong address from it.',
  },
  unlistedImitation: {
    tag: 'Imitation',
    tone: 'bad',
    why: 'The owners did not make this transfer, and its token is on no list. Thieves forge such entries, so that you copy the wrong address. If the Safe does hold this token, watch it under Assets and check its allowances.',
  },
  claimed: {
    tag: 'Unverified',
    tone: 'warn',
    why: 'The owners did not make this transfer. Either an approved spender did, or it is forged.',
  },
  taken: {
    tag: 'Not by the owners',
    tone: 'warn',
    why: 'This left the Safe with no transaction of its own, as when an approved spender takes it. If you did not expect it, check Allowances.',
  },
  unlisted: {
    tag: 'Unlisted token',
    tone: 'warn',
    why: "This token is on no list, and anyone can give a token any symbol. Check the token's address.",
  },
} as const

/** Why an entry is not the plain transfer that it seems. */
export function doubtOf(entry: HistoryEntry): Doubt | undefined {
  const { what } = entry
  if (what.kind !== 'transfer') return undefined
  const standing = standingOf(entry)
  const isUnlisted = what.isListed === false && what.tokenId === undefined
  if (what.isImitation)
    return standing === 'claimed' && isUnlisted ? doubts.unlistedImitation : doubts.imitation
  if (standing !== 'plain') return what.from === what.to ? undefined : doubts[standing]
  return isUnlisted && what.direction === 'INCOMING' ? doubts.unlisted : undefined
}
