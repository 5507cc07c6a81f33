import type { ReactNode } from 'react'
import { explorerLink } from '../../core/chains'
import { reveal } from '../../core/text'
import type { Field } from '../../domain/backend'
import { gravestDoubt } from '../../domain/books/doubts'
import type { LedgerEntry } from '../../domain/books/ledger'
import { amountOf } from '../../domain/books/words'
import type { AddedSafe } from '../../domain/safes'
import { FullAddress } from '../addresses/FullAddress'
import { PartyName } from '../addresses/PartyName'
import { Dialog } from '../kit/Dialog'
import { Disclosure } from '../kit/Disclosure'
import { ExternalLink } from '../kit/ExternalLink'
import { Fact, Facts } from '../kit/Facts'
import { Notice } from '../kit/Notice'
import { NoteCard } from '../review/Notes'
import { QueryState } from '../state/QueryState'
import { useChain } from '../state/tables'
import { useQuery } from '../state/useQuery'
import { PayAgain } from '../treasury/PayAgain'
import { ExecutedCall } from './ExecutedCall'
import { Movements } from './Movements'
import { useTitle } from './useTitle'

type Props = { entry: LedgerEntry; safe: AddedSafe }

const FieldList = ({ fields }: { fields: Field[] }): ReactNode => (
  <Facts stacked>
    {fields.map(([label, value]) => (
      <Fact key={label} mono label={reveal(label)}>
        {reveal(value)}
      </Fact>
    ))}
  </Facts>
)

function GatewayDetails({ safe, id }: { safe: string; id: string }): ReactNode {
  const query = useQuery('details', { safe, id })
  return (
    <>
      <QueryState query={query} subject="the details" />
      {query.data && <FieldList fields={query.data.data} />}
    </>
  )
}

function Record({ entry, safe: { chainId } }: Props): ReactNode {
  const chain = useChain(chainId)
  const { timestamp, nonce, signers = [], module, beneficiary, fee, txHash, safeTxHash, listing } = entry
  const parties = [
    ['Signed by', signers],
    ['Spending limit of', beneficiary ? [beneficiary] : []],
    ['Module', module ? [module] : []],
  ] as const
  return (
    <Facts>
      <Fact label="Status">{entry.hasFailed ? 'Failed' : 'Success'}</Fact>
      {timestamp !== undefined && <Fact label="Time">{new Date(timestamp).toLocaleString('en-US')}</Fact>}
      {nonce !== undefined && <Fact label="Nonce">{String(nonce)}</Fact>}
      {parties.map(
        ([label, addresses]) =>
          addresses.length > 0 && (
            <Fact key={label} label={label}>
              <div className="stack tight">
                {addresses.map((address) => (
                  <FullAddress key={address} chainId={chainId} address={address} />
                ))}
              </div>
            </Fact>
          ),
      )}
      {fee && (
        <Fact label="Network fee">
          {amountOf(chain.currency, {}, fee.amount)}, paid by{' '}
          <PartyName chainId={chainId} address={fee.payer} />
        </Fact>
      )}
      {listing?.app && (
        <Fact label="App">
          <ExternalLink href={listing.app}>{reveal(listing.app)}</ExternalLink>
        </Fact>
      )}
      {txHash && (
        <Fact mono label="Transaction">
          <ExternalLink href={explorerLink(chain, 'tx', txHash)}>{txHash}</ExternalLink>
        </Fact>
      )}
      {safeTxHash && (
        <Fact mono label="safeTxHash">
          {safeTxHash}
        </Fact>
      )}
    </Facts>
  )
}

export function EntryDialog({
  entry,
  safe,
  isFromGateway,
  onClose,
}: Props & { isFromGateway: boolean; onClose(): void }): ReactNode {
  const title = useTitle(entry, safe)
  const { call, place, listing } = entry
  const doubt = gravestDoubt(safe.safe, entry)
  return (
    <Dialog title={title} className="broad" onClose={onClose}>
      {doubt && <Notice tone={doubt.tone}>{doubt.why}</Notice>}
      {!place && (
        <Notice tone="warn">
          The node does not show this, so it is a server's word. It may not list all that moved.
        </Notice>
      )}
      {entry.mayHideCoin && (
        <Notice>
          The node cannot show whether this also sent the network's own token. The books check the balance.
        </Notice>
      )}
      {entry.note && <NoteCard note={entry.note} />}
      <Movements entry={entry} safe={safe} />
      {call && entry.cause === 'owners' && (
        <div>
          <PayAgain safe={safe} call={call} />
        </div>
      )}
      <Record entry={entry} safe={safe} />
      {call && (
        <Disclosure summary="The calls">
          <ExecutedCall safe={safe} call={call} hash={entry.safeTxHash} />
        </Disclosure>
      )}
      {!place && listing?.fields && <FieldList fields={listing.fields} />}
      {isFromGateway && listing && (
        <Disclosure summary="All that the gateway has">
          <GatewayDetails safe={safe.id} id={listing.id} />
        </Disclosure>
      )}
    </Dialog>
  )
}
