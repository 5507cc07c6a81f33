import { Pencil } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import type { AddedSafe } from '../../domain/safes'
import { ContactDialog } from '../addresses/ContactDialog'
import { FullAddress } from '../addresses/FullAddress'
import { IconButton } from '../kit/Button'
import { Section } from '../kit/Layout'
import { useStoredRow } from '../state/stored'

export function Owners({ safe: { chainId, state } }: { safe: AddedSafe }): ReactNode {
  const names = useStoredRow('contacts', chainId).row?.names
  const [naming, setNaming] = useState<Address>()
  return (
    <Section card title={`${state.threshold} of ${state.owners.length} owners must sign`}>
      <ul className="stack">
        {state.owners.map((owner) => (
          <li key={owner} className="row spread">
            <FullAddress chainId={chainId} address={owner} />
            <IconButton label={`Name ${owner}`} onClick={() => setNaming(owner)}>
              <Pencil />
            </IconButton>
          </li>
        ))}
      </ul>
      {naming && (
        <ContactDialog
          contact={{ chainId, address: naming, name: names?.[naming] }}
          onClose={() => setNaming(undefined)}
        />
      )}
    </Section>
  )
}
