import { type ReactNode, useState } from 'react'
import { usesServer } from '../../core/chains'
import { reveal } from '../../core/text'
import type { Delegate } from '../../domain/delegates'
import type { AddedSafe } from '../../domain/safes'
import { FullAddress } from '../addresses/FullAddress'
import { PartyName } from '../addresses/PartyName'
import { Button } from '../kit/Button'
import { Section } from '../kit/Layout'
import { Notice } from '../kit/Notice'
import { QueryState } from '../state/QueryState'
import { useChain } from '../state/tables'
import { useQuery } from '../state/useQuery'
import { AddDelegateDialog, type DelegateDialogProps, RemoveDelegateDialog } from './DelegateDialogs'

type RowProps = { chainId: number; entry: Delegate; onRemove(): void }

function DelegateRow({ chainId, entry, onRemove }: RowProps): ReactNode {
  const { delegate, delegator, safe, label } = entry
  return (
    <li className="row spread top">
      <div className="grow stack tight">
        <FullAddress chainId={chainId} address={delegate} />
        <span className="small muted break">
          The server labels it “<bdi>{reveal(label)}</bdi>”. Added by{' '}
          <PartyName chainId={chainId} address={delegator} />
          {safe ? '.' : ', for all of their Safes.'}
        </span>
      </div>
      <Button kind="quiet" aria-label={`Remove the delegate ${delegate}`} onClick={onRemove}>
        Remove
      </Button>
    </li>
  )
}

export function Delegates({ safe }: { safe: AddedSafe }): ReactNode {
  const hasServer = usesServer(useChain(safe.chainId))
  const query = useQuery('delegates', hasServer ? { safe: safe.id } : undefined, safe.state.owners)
  const [dialog, setDialog] = useState<'add' | Delegate>()
  const [change, setChange] = useState<'added' | 'removed'>()
  const delegates = query.data?.data
  const propsFor = (made: typeof change): DelegateDialogProps => ({
    safe,
    onDone: () => setChange(made),
    onClose(): void {
      setDialog(undefined)
      query.retry()
    },
  })
  return (
    <Section
      card
      title="Delegates"
      actions={hasServer && <Button onClick={() => setDialog('add')}>Add a delegate</Button>}
    >
      <p className="muted">
        {hasServer
          ? "A delegate can put transactions into the server's queue, and cannot sign for the Safe. Anyone else can prepare one and share it unsigned."
          : 'Delegates are kept by a server, and none is in use for this network. Anyone can prepare a transaction and share it unsigned, by link or file.'}
      </p>
      <QueryState query={query} subject="delegates" />
      {change && !dialog && (
        <Notice tone="good">
          The delegate was {change}. The server's list can take a minute to show that.
        </Notice>
      )}
      {delegates?.length === 0 && <p>None</p>}
      {delegates && delegates.length > 0 && (
        <ul className="stack">
          {delegates.map((entry) => (
            <DelegateRow
              key={`${entry.delegate} ${entry.delegator} ${entry.safe}`}
              chainId={safe.chainId}
              entry={entry}
              onRemove={() => setDialog(entry)}
            />
          ))}
        </ul>
      )}
      {dialog === 'add' && <AddDelegateDialog {...propsFor('added')} />}
      {typeof dialog === 'object' && <RemoveDelegateDialog entry={dialog} {...propsFor('removed')} />}
    </Section>
  )
}
