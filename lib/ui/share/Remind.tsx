import type { ReactNode } from 'react'
import { markedName } from '../../core/chains'
import type { Proposal } from '../../domain/proposals'
import { reminderOf } from '../../domain/reminder'
import type { AddedSafe } from '../../domain/safes'
import { useNames } from '../addresses/names'
import { CopyButton } from '../kit/Copy'
import { useStateAtTurn } from '../queue/useStateAtTurn'
import { useHeadline } from '../review/useHeadline'
import { useChain } from '../state/tables'

/** Copies a short text for the team's chat: what waits, who is missing, and the link. */
export function Remind({
  proposal,
  safe,
  link,
}: {
  proposal: Proposal
  safe: AddedSafe
  link: string
}): ReactNode {
  const words = reminderOf(proposal, useStateAtTurn(safe, proposal.payload), {
    safeName: safe.name,
    network: markedName(useChain(safe.chainId)),
    headline: useHeadline(proposal),
    nameOf: useNames(safe.chainId),
  })
  return (
    words && (
      <div className="row">
        <p className="small muted grow">
          For the team's chat: what waits, who has yet to sign, and the link.
        </p>
        <CopyButton text={`${words}\n${link}`} label="Remind" />
      </div>
    )
  )
}
