import { Plus, X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Ownership } from '../../safe/settings'
import { AddressField } from '../addresses/AddressField'
import { Button, IconButton } from '../kit/Button'
import { Select } from '../kit/Field'
import { command } from '../state/worker'

export type TypedOwnership = { owners: readonly string[]; threshold: number }

export async function resolveOwnership(
  chainId: number,
  { owners, threshold }: TypedOwnership,
): Promise<Ownership> {
  return {
    threshold,
    owners: await Promise.all(owners.map((text) => command('resolveRecipient', { chainId, text }))),
  }
}

export function OwnersForm({
  chainId,
  value: { owners, threshold },
  onChange,
}: {
  chainId: number
  value: TypedOwnership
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
