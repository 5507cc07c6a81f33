import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import { timeAgo } from '../../core/time'
import {
  countedSignatures,
  damagedTitle,
  isIntact,
  isPending,
  isSetAside,
  isTransaction,
  nonceOf,
  type Proposal,
} from '../../domain/proposals'
import { reachOf } from '../../domain/reach'
import type { AddedSafe } from '../../domain/safes'
import { Clipped } from '../kit/Clipped'
import { Tag, type Tone } from '../kit/Notice'
import { RivalName, useRivals } from '../review/Rivals'
import { blankLine, useHeadline } from '../review/useHeadline'
import { hostUrl, routes } from '../shell/routes'
import { useChain } from '../state/tables'

const endings: Record<Exclude<Proposal['status']['step'], 'open'>, [Tone | undefined, string]> = {
  sending: ['info', 'In the wallet'],
  sent: ['info', 'Executing'],
  executed: ['good', 'Executed'],
  failed: ['bad', 'Failed'],
  replaced: [undefined, 'Replaced'],
  spent: [undefined, 'Nonce used'],
}

export function StatusTag({ proposal, safe }: { proposal: Proposal; safe: AddedSafe }): ReactNode {
  if (!isIntact(proposal)) return <Tag tone="bad">Damaged</Tag>
  if (isSetAside(proposal, safe.state))
    return <Tag>{proposal.sharing.step === 'withdrawn' ? 'Withdrawn' : 'Void'}</Tag>
  const signed = countedSignatures(proposal, safe.state).length
  const open: [Tone, string] =
    signed < safe.state.threshold
      ? ['warn', `${signed} of ${safe.state.threshold} signed`]
      : ['good', isTransaction(proposal) ? 'Ready' : 'Confirmed']
  const [tone, text] = proposal.status.step === 'open' ? open : endings[proposal.status.step]
  return <Tag tone={tone}>{text}</Tag>
}

export function ProposalRow({
  proposal,
  safe,
  showSafe,
}: {
  proposal: Proposal
  safe: AddedSafe
  showSafe?: boolean
}): ReactNode {
  const headline = useHeadline(proposal, proposal.context.methods?.length) ?? blankLine
  const reach = reachOf(proposal, safe.state, useChain(safe.chainId))
  const rivals = useRivals(safe, proposal)
  const notes = [
    showSafe && reveal(safe.name),
    isTransaction(proposal) ? `Nonce ${nonceOf(proposal)}` : 'Message',
    timeAgo(proposal.createdAt),
  ]
  return (
    <li>
      <a
        className="item"
        href={hostUrl(routes.proposal(proposal.id))}
        target={location.pathname === '/app-host.html' ? undefined : '_blank'}
      >
        <span className="grow stack tight">
          <strong className="clip">
            <Clipped>{isIntact(proposal) ? headline : damagedTitle}</Clipped>
          </strong>
          <span className="small muted clip">{notes.filter(Boolean).join(' · ')}</span>
          {showSafe &&
            isPending(proposal) &&
            rivals.map((rival) => (
              <span key={rival.id} className="small clip">
                Competes with: <RivalName rival={rival} safe={safe} />
              </span>
            ))}
        </span>
        {rivals.length > 0 && showSafe && <Tag tone="warn">Conflict</Tag>}
        {proposal.context.warnings && <Tag tone="warn">May be altered</Tag>}
        {reach?.step === 'sharing' && <Tag tone="info">Sharing</Tag>}
        {reach?.step === 'not-shared' && <Tag tone="warn">Not shared</Tag>}
        <StatusTag proposal={proposal} safe={safe} />
      </a>
    </li>
  )
}
