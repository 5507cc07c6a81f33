import './queue.css'
import { FileText, MessageSquareText, OctagonAlert, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { markedName, usesServer } from '../../core/chains'
import { reveal } from '../../core/text'
import { timeAgo } from '../../core/time'
import { mainNote } from '../../domain/notes'
import {
  countedSignatures,
  damagedTitle,
  delegateOf,
  isIntact,
  isPending,
  isSetAside,
  isTransaction,
  missingOwners,
  nonceOf,
  type Proposal,
  proposerOf,
} from '../../domain/proposals'
import { reachOf } from '../../domain/reach'
import type { Summary } from '../../domain/review/summary'
import type { AddedSafe } from '../../domain/safes'
import { PartyName, PartyNames } from '../addresses/PartyName'
import { Amount } from '../kit/Amount'
import { AssetIcon } from '../kit/Icons'
import { Tag } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'
import { useWasSeen } from '../kit/useWasSeen'
import { NoteLine } from '../review/Notes'
import { RivalName, useRivals } from '../review/Rivals'
import { blankLine, useSummary } from '../review/useHeadline'
import { hostUrl, routes } from '../shell/routes'
import { useChain } from '../state/tables'
import { StatusTag } from './StatusTag'
import { useStateAtTurn } from './useStateAtTurn'

type Props = { proposal: Proposal; safe: AddedSafe }

const mostAmounts = 3

function Warning({ warnings }: Pick<Summary, 'warnings'>): ReactNode {
  const [first] = warnings
  if (!first) return null
  const [Icon, tone] = first.level === 'grave' ? [OctagonAlert, 'bad'] : [TriangleAlert, 'warn']
  return (
    <span className={`row top small ${tone}`}>
      <Icon aria-hidden />
      <span className="break">
        <Sentence>{first.title}</Sentence>
        {warnings.length > 1 && ', and more'}
      </span>
    </span>
  )
}

function Missing({ proposal, safe }: Props): ReactNode {
  const state = useStateAtTurn(safe, proposal.payload)
  const lacking = state.threshold - countedSignatures(proposal, state).length
  const owners = missingOwners(proposal, state)
  if (lacking <= 0) return null
  return (
    <span className="small break">
      Needs {lacking < owners.length && `${lacking} of `}
      <PartyNames chainId={safe.chainId} addresses={owners} />
    </span>
  )
}

function Origin({ proposal, safe, showSafe }: Props & { showSafe?: boolean }): ReactNode {
  const delegate = delegateOf(proposal)
  const proposer = delegate ?? proposerOf(proposal)
  const network = markedName(useChain(safe.chainId))
  return (
    <span className="small muted break">
      {showSafe && `${reveal(safe.name)} on ${reveal(network)} · `}
      {isTransaction(proposal) ? `Nonce ${nonceOf(proposal)}` : 'Message'} ·{' '}
      {proposer && (
        <>
          by {delegate && 'the delegate '}
          <PartyName chainId={safe.chainId} address={proposer} />
          {delegate && !proposal.delegateSignature && ' (says the server)'},{' '}
        </>
      )}
      {timeAgo(proposal.createdAt)}
    </span>
  )
}

/** What it does and moves, who proposed it, who is missing, and its gravest warning. */
export function ProposalRow({ proposal, safe, showSafe }: Props & { showSafe?: boolean }): ReactNode {
  const isTab = location.pathname === '/app-host.html'
  const isLive = isIntact(proposal) && isPending(proposal) && !isSetAside(proposal, safe.state)
  const [ref, wasSeen] = useWasSeen()
  const rivals = useRivals(safe, proposal)
  const summary = useSummary(
    proposal,
    [proposal.context.methods?.length, proposal.context.children?.length, isLive && safe.state.nonce],
    isLive && isTab && wasSeen,
  )
  const chain = useChain(safe.chainId)
  const reach = reachOf(proposal, safe.state, chain)
  const amounts = (isIntact(proposal) && summary?.amounts) || []
  const Kind = isTransaction(proposal) ? FileText : MessageSquareText
  return (
    <li ref={ref} className="proposal">
      <a className="item" href={hostUrl(routes.proposal(proposal.id))} target={isTab ? undefined : '_blank'}>
        {amounts[0] ? (
          <AssetIcon chainId={safe.chainId} token={amounts[0].token} />
        ) : (
          <span className="avatar">
            <Kind aria-hidden />
          </span>
        )}
        <span className="stack tight proposal-words">
          <strong className="break">
            <Sentence>{isIntact(proposal) ? (summary?.headline ?? blankLine) : damagedTitle}</Sentence>
          </strong>
          <Origin proposal={proposal} safe={safe} showSafe={showSafe} />
          {isLive && summary && <Warning warnings={summary.warnings} />}
          <NoteLine note={mainNote(proposal.context)} />
          {showSafe &&
            isLive &&
            rivals.map((rival) => (
              <span key={rival.id} className="small break">
                Competes with: <RivalName rival={rival} safe={safe} />
              </span>
            ))}
        </span>
        <span className="proposal-amounts">
          {amounts.slice(0, mostAmounts).map((amount, index) => (
            <Amount key={index} {...amount} />
          ))}
          {amounts.length > mostAmounts && (
            <span className="small muted">and {amounts.length - mostAmounts} more</span>
          )}
        </span>
        <span className="proposal-state">
          <span className="row wrap">
            <StatusTag proposal={proposal} safe={safe} />
            {isLive && rivals.length > 0 && <Tag tone="warn">Conflict</Tag>}
            {proposal.context.warnings && <Tag tone="warn">May be altered</Tag>}
            {reach?.step === 'sharing' && <Tag tone="info">Sharing</Tag>}
            {reach?.step === 'child-not-shared' && <Tag tone="warn">Partly shared</Tag>}
            {(reach?.step === 'not-shared' ||
              reach?.step === 'link-only' ||
              (reach?.step === 'unsigned' && usesServer(chain))) && <Tag tone="warn">Not shared</Tag>}
          </span>
          {isLive && proposal.status.step === 'open' && <Missing proposal={proposal} safe={safe} />}
        </span>
      </a>
    </li>
  )
}
