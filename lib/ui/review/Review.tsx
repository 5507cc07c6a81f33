import type { ReactNode } from 'react'
import { pollingInterval } from '../../core/constants'
import type { Proposal } from '../../domain/proposals'
import type { Request } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import type { Signable } from '../../safe/hashes'
import { Sentence } from '../kit/Sentence'
import { Freshness } from '../safes/Freshness'
import { ActionView } from './ActionView'
import { EffectsView } from './EffectsView'
import { Hashes } from './Hashes'
import { MessageView } from './MessageView'
import { MoreActions } from './MoreActions'
import { Byline, Parties } from './Parties'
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
  return (
    <div className="sheet">
      <Byline safe={safe} proposal={proposal} asker={request?.asker} />
      <h1>
        <Sentence>{reading.headline}</Sentence>
      </h1>
      <Freshness safe={safe} every={pollingInterval} />
      {isOpen && <RiskList risks={risks} />}
      {limits}
      <div className="card stack">
        {reading.action && <ActionView chainId={chainId} words={reading.words} action={reading.action} />}
        {message && <MessageView safe={safe} message={message} />}
      </div>
      {isOpen && reading.action && (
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
