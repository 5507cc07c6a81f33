import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import { sitesIn } from '../../domain/context'
import type { Proposal } from '../../domain/proposals'
import { countedSignatures } from '../../domain/proposals'
import type { Asker } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import type { Signable } from '../../safe/hashes'
import { FullAddress } from '../addresses/FullAddress'
import { Fact, Facts } from '../kit/Facts'
import { Tag } from '../kit/Notice'
import { useChain } from '../state/tables'

const tellers = { self: 'as this browser saw', file: 'says the link or file', backend: 'says the backend' }

export function AskerName({ asker }: { asker: Asker }): ReactNode {
  return (
    <>
      <strong className="break">{asker.origin}</strong>
      {asker.via === 'app' && ' (Safe App)'}
      {asker.within && <span className="break">, in a frame of {asker.within}</span>}
    </>
  )
}

/** Who asks, and how far the signing has come: the two things that must be in view without scrolling. */
export function Byline({
  safe,
  proposal,
  asker,
}: {
  safe: AddedSafe
  proposal?: Proposal
  asker?: Asker
}): ReactNode {
  const signed = proposal ? countedSignatures(proposal, safe.state).length : 0
  const origins = proposal?.origins ?? []
  const hearsay = proposal
    ? sitesIn(proposal.context).filter(({ origin }) => !origins.includes(origin) && origin !== asker?.origin)
    : []
  return (
    <div className="row top">
      <span className="grow muted break">
        {asker && asker.via !== 'shards' ? (
          <>
            Asked by <AskerName asker={asker} />
          </>
        ) : origins.length > 0 ? (
          `Asked by ${origins.join(', ')}`
        ) : (
          reveal(safe.name)
        )}
        {hearsay.map(({ origin, source }) => (
          <span key={origin}>
            <br />
            Asked by <strong>{origin}</strong>, {tellers[source]}
          </span>
        ))}
      </span>
      {!(proposal && 'block' in proposal.status) && (
        <Tag tone={signed >= safe.state.threshold ? 'good' : undefined}>
          {signed} of {safe.state.threshold} signed
        </Tag>
      )}
    </div>
  )
}

export function Parties({ safe, signable }: { safe: AddedSafe; signable: Signable }): ReactNode {
  const chain = useChain(safe.chainId)
  return (
    <div className="card stack">
      <FullAddress chainId={safe.chainId} address={safe.safe} />
      <Facts>
        <Fact label="Network">{chain.name}</Fact>
        {signable.payload.kind === 'transaction' && (
          <Fact label="Nonce">{String(signable.payload.transaction.nonce)}</Fact>
        )}
      </Facts>
    </div>
  )
}
