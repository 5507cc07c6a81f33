import { ChildProposals } from './ChildProposals'
import { ParentSafes } from './ParentSafes'
import './review.css'
import { type ReactNode, useDeferredValue } from 'react'
import { pollingInterval } from '../../core/constants'
import { damagedTitle, isIntact, isPending } from '../../domain/proposals'
import { foreseenRefusal } from '../../domain/reach'
import { castCommand } from '../../safe/castCommand'
import { CopyButton } from '../kit/Copy'
import { dropTarget, FileButton } from '../kit/files'
import { Notice } from '../kit/Notice'
import { KeyProofs } from '../proofs/KeyProofs'
import { QueueNotice } from '../queue/QueueNotice'
import { Freshness } from '../safes/Freshness'
import { WayOut } from '../state/QueryState'
import { useChain } from '../state/tables'
import { Differences } from './Differences'
import { Forecasts } from './Forecasts'
import { Hashes } from './Hashes'
import { Headline } from './Headline'
import { MoreActions } from './MoreActions'
import { NoteCard } from './Notes'
import { Particulars } from './Particulars'
import { QueueEffects } from './QueueEffects'
import { RawFields } from './RawFields'
import { ReviewActions } from './ReviewActions'
import { ReviewHeader } from './ReviewHeader'
import { RiskList, RiskNotes } from './RiskList'
import type { ReviewProps } from './reviewProps'
import { Signatures } from './Signatures'
import { useComparison } from './useComparison'
import { useReview } from './useReview'

/** The one review, whether the proposal comes from a dapp, an app, the queue or a file. What matters most comes first. */
export function Review(props: ReviewProps): ReactNode {
  const { safe, signable, hash, proposal, request, limits, editor } = props
  const { review, isChecking, error, errorKind, retry } = useReview(props)
  // What lies below the first view is drawn a frame later.
  const isDrawn = useDeferredValue(review !== undefined, false)
  const chain = useChain(safe.chainId)
  const { compare, result: comparison } = useComparison(
    signable,
    hash,
    request?.ask.kind === 'transaction' ? request.ask.methods : proposal?.context.methods,
  )
  const { chainId } = safe
  const { payload } = signable
  const isOpen = !proposal || isPending(proposal)
  // Its fields are not the ones that were signed, so none of their figures is shown as a fact.
  const isDamaged = proposal !== undefined && !isIntact(proposal)
  const findings = isOpen && !isDamaged ? review : undefined
  const refusal = review && foreseenRefusal(chain, payload, review.deploys)
  return (
    <div className="sheet review" {...dropTarget(compare)}>
      <ReviewHeader safe={safe} payload={payload} proposal={proposal} request={request} />
      <div className="stack review-content">
        {review && <Headline>{isDamaged ? damagedTitle : review.headline}</Headline>}
        {error && (
          <Notice tone="bad">
            <div className="row spread">
              This could not be reviewed. {error}
              <WayOut errorKind={errorKind} retry={retry} />
            </div>
          </Notice>
        )}
        {findings && <RiskList risks={findings.risks} isBlind={findings.isBlind} />}
        {findings && <Differences review={findings} isChecking={isChecking && !error} retry={retry} />}
        {isOpen &&
          proposal?.context.warnings?.map((warning) => (
            <Notice key={warning} tone="warn">
              When it was opened: {warning}
            </Notice>
          ))}
        {findings && <KeyProofs {...props} />}
        {proposal?.context.notes?.map((note) => (
          <NoteCard key={note.text} note={note} />
        ))}
        {!isDamaged && <ChildProposals {...props} />}
        <Freshness safe={safe} every={pollingInterval} />
        {!proposal && payload.kind === 'transaction' && <QueueNotice safe={safe} />}
        {!proposal && refusal && <Notice>{refusal} Co-owners will need its link or file.</Notice>}
        {isOpen && payload.kind === 'transaction' && (
          <QueueEffects safe={safe} transaction={payload.transaction} />
        )}
        {comparison}
        {findings && (
          <Forecasts
            chainId={chainId}
            review={findings}
            isSimulating={isChecking && !error && payload.kind === 'transaction'}
          />
        )}
        {findings?.simulation?.outcome === 'fails' && payload.kind === 'transaction' && (
          <div>
            <CopyButton
              label="Copy as a cast command"
              text={() => castCommand(signable, payload.transaction)}
            />
          </div>
        )}
        {limits}
        {findings && <ParentSafes {...props} />}
        {findings && <RiskNotes risks={findings.risks} />}
        {isDrawn && review && !isDamaged && (
          <Particulars chainId={chainId} review={review} risks={findings?.risks} />
        )}
      </div>
      {isDrawn && (
        <div className="stack review-record">
          {props.noteField}
          <Signatures safe={safe} proposal={proposal} />
          {isOpen && <MoreActions {...props} />}
          {editor}
          <Hashes signable={signable} />
          <RawFields signable={signable} />
          {payload.kind === 'transaction' && !isDamaged && (
            <div>
              <FileButton label="Compare with a batch file" onFile={compare} />
            </div>
          )}
        </div>
      )}
      <ReviewActions
        {...props}
        graveRisks={review?.risks.filter(({ level }) => level === 'grave') ?? []}
        isChecking={!review || isChecking || props.isDrafting === true}
        onNewRisk={retry}
      />
    </div>
  )
}
