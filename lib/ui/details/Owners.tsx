import './owners.css'
import { Pencil } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { count } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { ContactDialog } from '../addresses/ContactDialog'
import { FullAddress } from '../addresses/FullAddress'
import { useBook } from '../addresses/useContact'
import { Button, IconButton } from '../kit/Button'
import { Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { AskForProof } from '../proofs/AskForProof'
import { QueryState } from '../state/QueryState'
import { useTable } from '../state/tables'
import { useAnswer } from '../state/useAnswer'
import { LastSigned } from './LastSigned'
import { useSignings } from './useSignings'

export function Owners({ safe }: { safe: AddedSafe }): ReactNode {
  const { chainId, state } = safe
  const { owners } = state
  const names = useBook(chainId)
  const [naming, setNaming] = useState<Address>()
  const [asked, setAsked] = useState<Address>()
  const { signings, query } = useSignings(safe)
  const standings = useAnswer('readProofs', { chainId, safe: safe.safe, owners }, useTable('keyProofs')).data
  const canLookFurther = query.last?.cursor && owners.some((owner) => !signings?.of(owner).executed)
  return (
    <Section card title={`${state.threshold} of ${owners.length} owners must sign`}>
      <ul className="owners">
        {owners.map((owner) => (
          <li key={owner}>
            <div className="row spread">
              <FullAddress chainId={chainId} address={owner} />
              <IconButton label={`Name ${owner}`} onClick={() => setNaming(owner)}>
                <Pencil />
              </IconButton>
            </div>
            <LastSigned
              owner={owner}
              signings={signings}
              standing={standings?.find((each) => each.owner === owner)}
              onAsk={() => setAsked(owner)}
            />
          </li>
        ))}
      </ul>
      <QueryState query={query} subject="when each owner last signed" />
      {signings && signings.unread > 0 && (
        <Notice tone="warn">
          The signers of {count(signings.unread, 'transaction')} could not be read, so an owner may have
          signed later than is shown. {query.nodeProblem}
        </Notice>
      )}
      <Failure error={query.moreError} />
      {canLookFurther && (
        <div>
          <Button busy={query.isBusy} onClick={query.loadMore}>
            Look further back
          </Button>
        </div>
      )}
      {naming && (
        <ContactDialog
          contact={{ chainId, address: naming, name: names[naming] }}
          onClose={() => setNaming(undefined)}
        />
      )}
      {asked && <AskForProof safe={safe} owner={asked} onClose={() => setAsked(undefined)} />}
    </Section>
  )
}
