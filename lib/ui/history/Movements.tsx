import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import { standingOf } from '../../domain/books/doubts'
import { changeOf, type LedgerEntry, type Movement, partyOf } from '../../domain/books/ledger'
import { amountOf, signedAmountOf } from '../../domain/books/words'
import type { AddedSafe } from '../../domain/safes'
import { FullAddress } from '../addresses/FullAddress'
import { Amount } from '../kit/Amount'
import { Section } from '../kit/Layout'
import { useChain } from '../state/tables'

/** One line for each thing that moved, with its party in full. */
export function Movements({ entry, safe }: { entry: LedgerEntry; safe: AddedSafe }): ReactNode {
  const { chainId } = safe
  const { currency } = useChain(chainId)
  const line = (movement: Movement, index: number): ReactNode => {
    const { token, from, amount, memo, isRefund, isHearsay } = movement
    const change = changeOf(safe.safe, movement)
    const isClaimed = standingOf(safe.safe, entry, movement) === 'claimed'
    const notes = [memo && `Memo: ${reveal(memo)}`, isRefund && 'Gas refund', isHearsay && "A server's word"]
    return (
      <li key={index} className="stack tight statement-line">
        <span className="row wrap spread">
          <span className="muted">{isClaimed ? 'Only claimed' : from === safe.safe ? 'To' : 'From'}</span>
          <Amount
            text={
              isClaimed || change === 0n
                ? amountOf(currency, movement, amount)
                : signedAmountOf(currency, movement, change)
            }
            tone={change > 0n ? 'in' : 'out'}
          />
        </span>
        {!isClaimed && <FullAddress chainId={chainId} address={partyOf(safe.safe, movement)} />}
        {token && !movement.isListed && (
          <span className="small muted break">
            Token <span className="mono">{token}</span>
          </span>
        )}
        {notes.some(Boolean) && (
          <span className="small muted break">{notes.filter(Boolean).join(' · ')}</span>
        )}
      </li>
    )
  }
  return (
    entry.movements.length > 0 && (
      <Section title="What moved">
        <ul className="stack">{entry.movements.map(line)}</ul>
      </Section>
    )
  )
}
