import type { ReactNode } from 'react'
import { pollingInterval } from '../../core/constants'
import type { Proposal } from '../../protocol/proposals'
import type { Request } from '../../protocol/requests'
import type { AddedSafe } from '../../protocol/safes'
import type { Signable } from '../../safe/hashes'
import { Freshness } from '../safes/Freshness'
import { Hashes, RawFields } from './Details'
import { Parties } from './Parties'
import { ReviewActions } from './ReviewActions'
import { Signatures } from './Signatures'
import { useReading } from './useReading'

export type ReviewProps = {
  safe: AddedSafe
  signable: Signable
  /** Absent while this is a draft that nobody has signed. */
  proposal?: Proposal
  request?: Request
  /** Controls that change a draft. */
  editor?: ReactNode
  /** Why the draft cannot be signed as it stands. */
  obstacle?: string
  /** The way out: reject, close or skip. */
  leave?: ReactNode
}

/** The one review, whether the proposal comes from a dapp, an app, the queue or a file. */
export function Review(props: ReviewProps): ReactNode {
  const { safe, signable, proposal, request, editor } = props
  return (
    <div className="sheet">
      <h1>{useReading(signable).headline}</h1>
      <Freshness safe={safe} every={pollingInterval} />
      <Parties safe={safe} signable={signable} asker={request?.asker} origins={proposal?.origins} />
      {editor}
      <Signatures safe={safe} proposal={proposal} />
      <Hashes signable={signable} />
      <RawFields signable={signable} />
      <ReviewActions {...props} />
    </div>
  )
}
