import type { ReactNode } from 'react'
import { usesGateway } from '../../core/chains'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { FullAddress } from '../addresses/FullAddress'
import { Section } from '../kit/Layout'
import { QueryState } from '../state/QueryState'
import { useChain } from '../state/tables'
import { useQuery } from '../state/useQuery'

export function Delegates({ safe }: { safe: AddedSafe }): ReactNode {
  const { chainId, state } = safe
  const chain = useChain(chainId)
  const query = useQuery('safeNotes', usesGateway(chain) ? { safe: safe.id } : undefined, state.nonce)
  const notes = query.data?.data
  return (
    <Section card title="Delegates">
      <p className="muted">
        {usesGateway(chain)
          ? 'They can add proposals to the queue, but cannot sign.'
          : 'Delegates are kept by the gateway, which is not in use for this network.'}
      </p>
      <QueryState query={query} subject="delegates" />
      {notes?.delegates.map(({ delegate, delegator, label }) => (
        <FullAddress key={delegate + delegator} chainId={chainId} address={delegate} note={reveal(label)} />
      ))}
      {notes?.delegates.length === 0 && <p>None</p>}
    </Section>
  )
}
