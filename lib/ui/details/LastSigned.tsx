import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { isDefined } from '../../core/lists'
import { count } from '../../core/text'
import { timeAgo } from '../../core/time'
import { type KeyStanding, quietDays } from '../../domain/keyProofs'
import { isSilent, type Signings } from '../../domain/lastSigned'
import { Button } from '../kit/Button'
import { Tag } from '../kit/Notice'
import { dayInWords } from '../proofs/dayInWords'

type Props = {
  owner: Address
  /** Absent while the history is not known. */
  signings?: Signings
  standing?: KeyStanding
  onAsk(): void
}

function executedText(signings: Signings, owner: Address): string | undefined {
  const { executed } = signings.of(owner)
  const { read, since } = signings
  if (executed)
    return `Last signed ${executed.nonce === undefined ? 'a transaction' : `transaction ${executed.nonce}`}, executed ${timeAgo(executed.at)}.`
  if (since === undefined) return undefined
  const span = read === 1 ? 'transaction,' : `${count(read, 'transaction')}, the oldest`
  return `No signature on the last ${span} executed ${timeAgo(since)}.`
}

/** The signs that an owner's key is still at hand. */
export function LastSigned({ owner, signings, standing, onAsk }: Props): ReactNode {
  const { executed, waiting, joinedAt } = signings?.of(owner) ?? {}
  const date = standing?.proof === 'valid' ? standing.date : undefined
  const lines = [
    signings && executedText(signings, owner),
    waiting && `Has signed transaction ${waiting.nonce}, which is waiting.`,
    date && `Proved the key in a text dated ${dayInWords(date)}.`,
  ].filter(Boolean)
  const signs = [executed?.at, waiting?.knownSince, date ? Date.parse(date) : undefined].filter(isDefined)
  const isQuiet =
    signings !== undefined && isSilent(signings, [...signs, joinedAt].filter(isDefined), Date.now())
  const mayAsk = isQuiet || (signings !== undefined && signs.length === 0)
  return (
    <div className="row last-signed">
      <p className="small muted grow">
        {isQuiet && (
          <>
            <Tag tone="warn">Quiet for over {quietDays} days</Tag>{' '}
          </>
        )}
        {lines.join(' ') || (signings && 'No signature seen yet.')}
      </p>
      {mayAsk && (
        <Button kind="quiet" aria-label={`Get a proof from ${owner}`} onClick={onAsk}>
          Get a proof
        </Button>
      )}
    </div>
  )
}
