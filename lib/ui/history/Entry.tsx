import { ArrowDownLeft, ArrowUpRight, FileCode } from 'lucide-react'
import type { ReactNode } from 'react'
import { explorerLink } from '../../core/chains'
import { reveal } from '../../core/text'
import type { Field, HistoryEntry } from '../../domain/backend'
import { lacksCall } from '../../domain/history'
import type { AddedSafe } from '../../domain/safes'
import { FullAddress } from '../addresses/FullAddress'
import { Dialog } from '../kit/Dialog'
import { Disclosure } from '../kit/Disclosure'
import { ExternalLink } from '../kit/ExternalLink'
import { Fact, Facts } from '../kit/Facts'
import { Notice, Tag } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'
import { QueryState } from '../state/QueryState'
import { useChain } from '../state/tables'
import { useQuery } from '../state/useQuery'
import { doubtOf } from './doubts'
import { ExecutedCall } from './ExecutedCall'
import { useTitle } from './useTitle'

type Props = { entry: HistoryEntry; safe: AddedSafe }

const timeFormat = new Intl.DateTimeFormat('en-US', { timeStyle: 'short' })

const statusText = (status: string): string =>
  reveal(status.charAt(0) + status.slice(1).toLowerCase().replaceAll('_', ' '))

export function EntryRow({ entry, safe, onOpen }: Props & { onOpen(): void }): ReactNode {
  const title = useTitle(entry, safe)
  const { what, nonce, module, timestamp, status } = entry
  const doubt = doubtOf(entry)
  const Icon =
    what.kind !== 'transfer' ? FileCode : what.direction === 'INCOMING' ? ArrowDownLeft : ArrowUpRight
  const notes = [
    timestamp && Math.abs(timestamp) < 1e15 && timeFormat.format(timestamp),
    nonce !== undefined && `Nonce ${nonce}`,
    module && 'By a module',
  ]
  return (
    <button type="button" className="item" onClick={onOpen}>
      <span className="avatar">
        <Icon aria-hidden />
      </span>
      <span className="grow stack tight">
        <strong className="break">
          <Sentence>{title}</Sentence>
        </strong>
        <span className="small muted break">{notes.filter(Boolean).join(' · ')}</span>
      </span>
      {doubt && <Tag tone={doubt.tone}>{doubt.tag}</Tag>}
      {status !== 'SUCCESS' && <Tag tone={status === 'FAILED' ? 'bad' : undefined}>{statusText(status)}</Tag>}
    </button>
  )
}

const FieldList = ({ fields }: { fields: Field[] }): ReactNode => (
  <Facts stacked>
    {fields.map(([label, value]) => (
      <Fact key={label} mono label={reveal(label)}>
        {reveal(value)}
      </Fact>
    ))}
  </Facts>
)

function GatewayDetails({ entry, safe }: Props): ReactNode {
  const query = useQuery('details', { safe: safe.id, id: entry.id })
  return (
    <>
      <QueryState query={query} subject="the details" />
      {query.data && <FieldList fields={query.data.data} />}
    </>
  )
}

export function EntryDialog({
  entry: summary,
  safe,
  isFromGateway,
  onClose,
}: Props & { isFromGateway: boolean; onClose(): void }): ReactNode {
  const { chainId } = safe
  const chain = useChain(chainId)
  const call = useQuery('call', lacksCall(summary) ? { safe: safe.id, id: summary.id } : undefined).data?.data
  const entry: HistoryEntry = call ? { ...summary, what: { kind: 'call', call } } : summary
  const title = useTitle(entry, safe)
  const { what, txHash } = entry
  const doubt = doubtOf(entry)
  return (
    <Dialog title={title} className="broad" onClose={onClose}>
      {doubt && <Notice tone={doubt.tone}>{doubt.why}</Notice>}
      <Facts>
        <Fact label="Status">{statusText(entry.status)}</Fact>
        {entry.timestamp !== undefined && (
          <Fact label="Time">{new Date(entry.timestamp).toLocaleString('en-US')}</Fact>
        )}
        {entry.nonce !== undefined && <Fact label="Nonce">{String(entry.nonce)}</Fact>}
        {what.kind === 'transfer' && (
          <>
            <Fact label="From">
              <FullAddress chainId={chainId} address={what.from} />
            </Fact>
            <Fact label="To">
              <FullAddress chainId={chainId} address={what.to} />
            </Fact>
          </>
        )}
        {what.kind === 'transfer' && what.token && (
          <Fact label="Token">
            <FullAddress chainId={chainId} address={what.token} />
          </Fact>
        )}
        {entry.module && (
          <Fact label="Module">
            <FullAddress chainId={chainId} address={entry.module} />
          </Fact>
        )}
        {entry.app && (
          <Fact label="App">
            <ExternalLink href={entry.app}>{reveal(entry.app)}</ExternalLink>
          </Fact>
        )}
        {txHash && (
          <Fact mono label="Transaction">
            <ExternalLink href={explorerLink(chain, 'tx', txHash)}>{txHash}</ExternalLink>
          </Fact>
        )}
        {entry.safeTxHash && (
          <Fact mono label="safeTxHash">
            {entry.safeTxHash}
          </Fact>
        )}
      </Facts>
      {what.kind === 'call' && <ExecutedCall safe={safe} call={what.call} hash={entry.safeTxHash} />}
      {what.kind === 'other' && <FieldList fields={what.fields} />}
      {isFromGateway && (
        <Disclosure summary="All that the gateway has">
          <GatewayDetails entry={entry} safe={safe} />
        </Disclosure>
      )}
    </Dialog>
  )
}
