import type { ReactNode } from 'react'
import { pollingInterval } from '../../core/constants'
import { damagedTitle, isIntact, type Proposal } from '../../domain/proposals'
import { foreseenRefusal } from '../../domain/reach'
import type { Request } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import type { Signable } from '../../safe/hashes'
import type { Call } from '../../safe/transactions'
import { Notice } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'
import { QueueNotice } from '../queue/QueueNotice'
import { Freshness } from '../safes/Freshness'
import { useChain } from '../state/tables'
import { ActionView } from './ActionView'
import { EffectsView } from './EffectsView'
import { Hashes } from './Hashes'
import { MessageView } from './MessageView'
import { MoreActions } from './MoreActions'
import { Byline, Parties } from './Parties'
import { QueueEffects } from './QueueEffects'
import { RawFields } from './RawFields'
import { ReviewActions } from './ReviewActions'
import { RiskList } from './RiskList'
import { Signatures } from './Signatures'
import { useAssessment } from './useAssessment'
import { useReading } from './useReading'

export type ReviewProps = {
  safe: AddedSafe
  signable: Signable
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
  /** The way out: reject, close or skip. */
  leave?: ReactNode
}

/** The one review, whether the proposal comes from a dapp, an app, the queue or a file. */
export function Review(props: ReviewProps): ReactNode {
  const { safe, signable, proposal, request, limits, editor } = props
  const reading = useReading(signable)
  const { risks, simulation, isChecking, isOpen, message } = useAssessment(props, reading)
  const { chainId } = safe
  // Its fields are not the ones that were signed, so none of their figures is shown as a fact.
  const isDamaged = proposal !== undefined && !isIntact(proposal)
  const refusal = foreseenRefusal(useChain(chainId), signable.payload, reading.action)
  return (
    <div className="sheet">
      <Byline safe={safe} proposal={proposal} asker={request?.asker} />
      <h1>
        <Sentence>{isDamaged ? damagedTitle : reading.headline}</Sentence>
      </h1>
      <Freshness safe={safe} every={pollingInterval} />
      {!proposal && reading.action && <QueueNotice safe={safe} />}
      {isOpen &&
        proposal?.context.warnings?.map((warning) => (
          <Notice key={warning} tone="warn">
            When it was opened: {warning}
          </Notice>
        ))}
      {isOpen && !isDamaged && <RiskList risks={risks} />}
      {!proposal && refusal && <Notice>{refusal} Co-owners will need its link or file.</Notice>}
      {isOpen && signable.payload.kind === 'transaction' && (
        <QueueEffects safe={safe} transaction={signable.payload.transaction} />
      )}
      {limits}
      {!isDamaged && (
        <div className="card stack">
          {reading.action && <ActionView chainId={chainId} words={reading.words} action={reading.action} />}
          {message && <MessageView safe={safe} message={message} />}
        </div>
      )}
      {isOpen && !isDamaged && reading.action && (
        <EffectsView chainId={chainId} words={reading.words} simulation={simulation} />
      )}
      <Parties safe={safe} signable={signable} />
      {editor}
      <Signatures safe={safe} proposal={proposal} />
      {isOpen && <MoreActions {...props} />}
      <Hashes signable={signable} />
      <RawFields signable={signable} />
      <ReviewActions
        {...props}
        graveRisks={risks.filter(({ level }) => level === 'grave')}
        isChecking={isChecking}
      />
    </div>
  )
}
