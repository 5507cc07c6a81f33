import { type ReactNode, useDeferredValue } from 'react'
import type { Hex } from 'viem'
import { pollingInterval } from '../../core/constants'
import { damagedTitle, isIntact, isPending, type Proposal } from '../../domain/proposals'
import { foreseenRefusal } from '../../domain/reach'
import type { Request } from '../../domain/requests'
import type { Review as Findings } from '../../domain/review/review'
import type { AddedSafe } from '../../domain/safes'
import type { Signable } from '../../safe/hashes'
import type { Call } from '../../safe/transactions'
import { Button } from '../kit/Button'
import { dropTarget, FileButton } from '../kit/files'
import { Notice } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'
import { QueueNotice } from '../queue/QueueNotice'
import { Freshness } from '../safes/Freshness'
import { useChain } from '../state/tables'
import { Calls } from './CallList'
import { Forecasts } from './Forecasts'
import { Hashes } from './Hashes'
import { MessageView } from './MessageView'
import { MoreActions } from './MoreActions'
import { Byline, Parties } from './Parties'
import { QueueEffects } from './QueueEffects'
import { RawFields } from './RawFields'
import { ReviewActions } from './ReviewActions'
import { RiskList } from './RiskList'
import { Signatures } from './Signatures'
import { useComparison } from './useComparison'
import { useReview } from './useReview'

export type ReviewProps = {
  safe: AddedSafe
  signable: Signable
  hash: Hex
  /** Absent while this is a draft that nobody has signed. */
  proposal?: Proposal
  request?: Request
  /** Fields that limit a draft's unlimited approvals. They stand beside the warning. */
  limits?: ReactNode
  /** A draft's calls with those limits, unless one of them cannot be read. */
  calls?: Call[]
  /** Other controls that change a draft. */
  editor?: ReactNode
  /** Why the draft cannot be signed as it stands. */
  obstacle?: string
  /** The draft is not yet that of what the user has typed. */
  isDrafting?: boolean
  /** The way out: reject, close or skip. */
  leave?: ReactNode
}

function Particulars({ chainId, review }: { chainId: number; review: Findings }): ReactNode {
  const { headline, calls, message, isMessageRead } = review
  const isAllSaid = calls.every(
    (call) => call.text === headline && call.fields.length + call.calls.length === 0,
  )
  if (isAllSaid && !message) return null
  return (
    <div className="card stack">
      {!isAllSaid && <Calls chainId={chainId} review={review} />}
      {message && <MessageView chainId={chainId} message={message} isRead={isMessageRead} />}
    </div>
  )
}

/** The one review, whether the proposal comes from a dapp, an app, the queue or a file. */
export function Review(props: ReviewProps): ReactNode {
  const { safe, signable, proposal, request, limits, editor } = props
  const { review, isChecking, error, retry } = useReview(props)
  // What is below the first view is drawn a frame later.
  const isDrawn = useDeferredValue(true, false)
  const chain = useChain(safe.chainId)
  const { compare, result: comparison } = useComparison(
    signable,
    props.hash,
    request?.ask.kind === 'transaction' ? request.ask.methods : proposal?.context.methods,
  )
  const failure = error && (
    <Notice tone="bad">
      <div className="row spread">
        This could not be reviewed. {error}
        <Button onClick={retry}>Try again</Button>
      </div>
    </Notice>
  )
  if (!review)
    return (
      <div className="sheet">
        {failure}
        {error && props.leave && <div className="row">{props.leave}</div>}
      </div>
    )
  const { chainId } = safe
  const { payload } = signable
  const isOpen = !proposal || isPending(proposal)
  // Its fields are not the ones that were signed, so none of their figures is shown as a fact.
  const isDamaged = proposal !== undefined && !isIntact(proposal)
  const refusal = foreseenRefusal(chain, payload, review.deploys)
  return (
    <div className="sheet" {...dropTarget(compare)}>
      <Byline safe={safe} proposal={proposal} asker={request?.asker} />
      <h1>
        <Sentence>{isDamaged ? damagedTitle : review.headline}</Sentence>
      </h1>
      {failure}
      <Freshness safe={safe} every={pollingInterval} />
      {!proposal && payload.kind === 'transaction' && <QueueNotice safe={safe} />}
      {isOpen &&
        proposal?.context.warnings?.map((warning) => (
          <Notice key={warning} tone="warn">
            When it was opened: {warning}
          </Notice>
        ))}
      {isOpen && !isDamaged && <RiskList risks={review.risks} isBlind={review.isBlind} />}
      {!proposal && refusal && <Notice>{refusal} Co-owners will need its link or file.</Notice>}
      {isOpen && payload.kind === 'transaction' && (
        <QueueEffects safe={safe} transaction={payload.transaction} />
      )}
      {comparison}
      {limits}
      {isOpen && !isDamaged && (
        <Forecasts
          chainId={chainId}
          review={review}
          isSimulating={isChecking && !error && payload.kind === 'transaction'}
        />
      )}
      {isDrawn && (
        <>
          {' '}
          {!isDamaged && <Particulars chainId={chainId} review={review} />}
          <Parties safe={safe} signable={signable} />
          {editor}
          <Signatures safe={safe} proposal={proposal} />
          {isOpen && <MoreActions {...props} />}
          {payload.kind === 'transaction' && !isDamaged && (
            <div>
              <FileButton label="Compare with a batch file" onFile={compare} />
            </div>
          )}
          <Hashes signable={signable} />
          <RawFields signable={signable} />
        </>
      )}
      <ReviewActions
        {...props}
        graveRisks={review.risks.filter(({ level }) => level === 'grave')}
        isChecking={isChecking || props.isDrafting === true}
        onNewRisk={retry}
      />
    </div>
  )
}
