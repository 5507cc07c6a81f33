import type { ReactNode } from 'react'
import type { Asker } from '../../protocol/requests'
import type { AddedSafe } from '../../protocol/safes'
import type { Signable } from '../../safe/hashes'
import { FullAddress } from '../addresses/FullAddress'
import { Fact, Facts } from '../kit/Facts'
import { useChain } from '../state/tables'

export function AskerName({ asker }: { asker: Asker }): ReactNode {
  return (
    <>
      <strong className="break">{asker.origin}</strong>
      {asker.via === 'app' && ' (Safe App)'}
      {asker.within && <span className="break">, in a frame of {asker.within}</span>}
    </>
  )
}

export function Parties({
  safe,
  signable,
  asker,
  origins = [],
}: {
  safe: AddedSafe
  signable: Signable
  asker?: Asker
  origins?: string[]
}): ReactNode {
  const chain = useChain(safe.chainId)
  const isForeign = asker && asker.via !== 'shards'
  return (
    <div className="card stack">
      <FullAddress chainId={safe.chainId} address={safe.safe} />
      <Facts>
        {(isForeign || origins.length > 0) && (
          <Fact label="Asked by">{isForeign ? <AskerName asker={asker} /> : origins.join(', ')}</Fact>
        )}
        <Fact label="Network">{chain.name}</Fact>
        {signable.payload.kind === 'transaction' && (
          <Fact label="Nonce">{String(signable.payload.transaction.nonce)}</Fact>
        )}
      </Facts>
    </div>
  )
}
