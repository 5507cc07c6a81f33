import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import { sitesIn } from '../../domain/context'
import { countedSignatures, delegateOf, type Proposal, proposerOf } from '../../domain/proposals'
import type { Request } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import type { Payload } from '../../safe/hashes'
import { PartyName } from '../addresses/PartyName'
import { Identicon } from '../kit/Identicon'
import { Tag } from '../kit/Notice'
import { useStateAtTurn } from '../queue/useStateAtTurn'
import { RehearsalLine } from '../rehearsal/RehearsalLine'
import { NetworkName } from '../safes/NetworkName'
import { AskerName } from './AskerName'

const tellers = { self: 'as this browser saw', file: 'says the link or file', backend: 'says the server' }

type Props = { safe: AddedSafe; payload: Payload; proposal?: Proposal; request?: Request }

function Askers({ safe, proposal, request }: Omit<Props, 'payload'>): ReactNode {
  const asker = request?.asker
  const recordedAt = request?.ask.kind === 'transaction' && request.ask.recordedAt
  const origins = proposal?.origins ?? []
  const hearsay = proposal
    ? sitesIn(proposal.context).filter(({ origin }) => !origins.includes(origin) && origin !== asker?.origin)
    : []
  const proposer = proposal && proposerOf(proposal)
  const delegate = proposal && delegateOf(proposal)
  const isAsking = asker && asker.via !== 'shards'
  return (
    <div className="grow muted break">
      {isAsking ? (
        <p>
          Asked by <AskerName asker={asker} />
        </p>
      ) : (
        origins.length > 0 && (
          <p>
            Asked by <strong>{origins.join(', ')}</strong>
          </p>
        )
      )}
      {hearsay.map(({ origin, source }) => (
        <p key={origin}>
          Asked by <strong>{origin}</strong>, {tellers[source]}
        </p>
      ))}
      {!isAsking && proposer && (
        <p>
          Proposed by{' '}
          <strong>
            <PartyName chainId={safe.chainId} address={proposer} />
          </strong>
        </p>
      )}
      {delegate && (
        <p>
          Proposed by the delegate{' '}
          <strong>
            <PartyName chainId={safe.chainId} address={delegate} />
          </strong>
          {!proposal.delegateSignature && `, ${tellers.backend}`}
        </p>
      )}
      {!isAsking && !proposal && (
        <p>
          {recordedAt ? (
            <>
              Recorded at <strong>{recordedAt}</strong>
            </>
          ) : (
            'Your draft'
          )}
        </p>
      )}
    </div>
  )
}

export function SafeAndNetwork({ safe }: { safe: AddedSafe }): ReactNode {
  return (
    <>
      <RehearsalLine chainId={safe.chainId} />
      <div className="row top">
        <Identicon address={safe.safe} size={36} />
        <div className="grow">
          <div className="row spread top">
            <strong className="break">{reveal(safe.name)}</strong>
            <NetworkName chainId={safe.chainId} />
          </div>
          <p className="mono muted">{safe.safe}</p>
        </div>
      </div>
    </>
  )
}

/** Which Safe, on which network, and who asks. It stays in view while the rest scrolls. */
export function ReviewHeader({ payload, ...props }: Props): ReactNode {
  const { safe, proposal } = props
  const state = useStateAtTurn(safe, payload)
  const signed = proposal ? countedSignatures(proposal, state).length : 0
  return (
    <section className="review-header" aria-label="Safe, network and asker">
      <SafeAndNetwork safe={safe} />
      <div className="row top small">
        <Askers {...props} />
        {payload.kind === 'transaction' && <Tag>Nonce {String(payload.transaction.nonce)}</Tag>}
        {!(proposal && 'block' in proposal.status) && (
          <Tag tone={signed >= state.threshold ? 'good' : undefined}>
            {signed} of {state.threshold} signed
          </Tag>
        )}
      </div>
    </section>
  )
}
