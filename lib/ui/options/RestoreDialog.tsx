import type { ReactNode } from 'react'
import { count, reveal } from '../../core/text'
import { Confirm } from '../kit/Confirm'
import { Notice } from '../kit/Notice'
import type { ResultOf } from '../state/worker'

type Preview = ResultOf<'previewRestore'>

const nouns: Partial<Record<keyof Preview['added'], string>> = {
  safes: 'Safe',
  proposals: 'proposal',
  plans: 'plan',
  drafts: 'saved draft',
  rosters: 'roster',
  keyProofs: 'key proof',
  abis: 'ABI',
  descriptors: 'descriptor',
  contacts: 'address book',
  tokens: 'token',
  apps: 'app',
}

type Props = { preview: Preview; onConfirm(): unknown; onClose(): void }

export function RestoreDialog({ preview: { added, changes }, ...props }: Props): ReactNode {
  const gains = Object.entries(nouns).flatMap(([table, noun]) => {
    const amount = added[table as keyof typeof added]
    return amount ? count(amount, noun) : []
  })
  return (
    <Confirm title="Restore this backup?" verb="Restore" {...props}>
      <p>
        {gains.length > 0 ? `It adds ${gains.join(', ')}.` : 'It adds no Safe, proposal or plan.'} Signatures
        and names are merged with yours, and nothing is shared with co-owners.
      </p>
      {changes.length > 0 ? (
        <Notice tone="warn">
          <strong>It also changes whom Shards trusts:</strong>
          <ul className="stack tight">
            {changes.map(({ what, from, to }) => (
              <li key={what} className="break">
                {reveal(what)}: from {from} to <strong>{to}</strong>
              </li>
            ))}
          </ul>
        </Notice>
      ) : (
        <p className="muted">Your nodes, servers, signer page and connected sites stay as they are.</p>
      )}
    </Confirm>
  )
}
