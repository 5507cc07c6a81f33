import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { type Ownership, ownerField } from '../../safe/settings'
import { AddressField } from '../addresses/AddressField'
import { resolveField } from '../addresses/resolveField'
import { Button, IconButton } from '../kit/Button'
import { Select } from '../kit/Field'
import type { FaultAt } from '../state/useAction'

export type TypedOwnership = { owners: readonly string[]; threshold: number }

/** In order, so that the error is that of the first owner at fault. */
export async function resolveOwnership(
  chainId: number,
  { owners, threshold }: TypedOwnership,
  alsoOn?: number[],
): Promise<Ownership> {
  const resolved: Address[] = []
  for (const [index, text] of owners.entries())
    resolved.push(await resolveField(ownerField(index), { chainId, text, alsoOn }))
  return { threshold, owners: resolved }
}

export function OwnersForm({
  chainId,
  value: { owners, threshold },
  faultAt,
  onChange,
}: {
  chainId: number
  value: TypedOwnership
  faultAt: FaultAt
  onChange(value: TypedOwnership): void
}): ReactNode {
  const setOwners = (next: readonly string[]): void =>
    onChange({ owners: next, threshold: Math.min(threshold, next.length) })
  return (
    <>
      {[...owners.keys()].map((index) => (
        <div key={index} className="row bottom">
          <AddressField
            label={`Owner ${index + 1}`}
            chainId={chainId}
            value={owners[index] ?? ''}
            error={faultAt(ownerField(index)).error}
            onChange={(text) => setOwners(owners.with(index, text))}
          />
          <IconButton
            label={`Remove owner ${index + 1}`}
            disabled={owners.length === 1}
            onClick={() => setOwners(owners.toSpliced(index, 1))}
          >
            <X />
          </IconButton>
        </div>
      ))}
      <div>
        <Button kind="quiet" onClick={() => setOwners([...owners, ''])}>
          <Plus aria-hidden /> Add an owner
        </Button>
      </div>
      <Select
        label="Threshold"
        value={threshold}
        options={owners.map((_, index) => [String(index + 1), `${index + 1} of ${owners.length} must sign`])}
        onChange={(text) => onChange({ owners, threshold: Number(text) })}
      />
    </>
  )
}
