import { FileText } from 'lucide-react'
import type { ReactNode } from 'react'
import { reveal, shorten } from '../../core/text'
import { gravestDoubt } from '../../domain/books/doubts'
import type { LedgerEntry } from '../../domain/books/ledger'
import { signedAmountOf, totalsOf } from '../../domain/books/words'
import type { AddedSafe } from '../../domain/safes'
import { PartyName, PartyNames } from '../addresses/PartyName'
import { Amount } from '../kit/Amount'
import { AssetIcon } from '../kit/Icons'
import { Tag } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'
import { NoteLine } from '../review/Notes'
import { useChain } from '../state/tables'
import { useTitle } from './useTitle'

type Props = { entry: LedgerEntry; safe: AddedSafe }

const timeFormat = new Intl.DateTimeFormat('en-US', { timeStyle: 'short' })
const mostAmounts = 3

function Origin({ entry, safe: { chainId } }: Props): ReactNode {
  const { timestamp, nonce, signers, module, beneficiary, movements } = entry
  const [first, second] = movements
  const notes = [
    timestamp && Math.abs(timestamp) < 1e15 && timeFormat.format(timestamp),
    nonce !== undefined && `Nonce ${nonce}`,
    !second && first?.memo && reveal(shorten(first.memo)),
    module && !beneficiary && 'By a module',
  ]
  return (
    <span className="small muted break">
      {notes.filter(Boolean).join(' · ')}
      {signers && signers.length > 0 && (
        <>
          {' · Signed by '}
          <PartyNames chainId={chainId} addresses={signers} />
        </>
      )}
      {beneficiary && (
        <>
          {' · Spending limit of '}
          <PartyName chainId={chainId} address={beneficiary} />
        </>
      )}
    </span>
  )
}

export function EntryRow({ entry, safe, onOpen }: Props & { onOpen(): void }): ReactNode {
  const title = useTitle(entry, safe)
  const { currency } = useChain(safe.chainId)
  const totals = totalsOf(safe.safe, entry)
  const doubt = gravestDoubt(safe.safe, entry)
  return (
    <button type="button" className="item entry" onClick={onOpen}>
      {totals[0] ? (
        <AssetIcon chainId={safe.chainId} token={totals[0].asset.token} />
      ) : (
        <span className="avatar">
          <FileText aria-hidden />
        </span>
      )}
      <span className="stack tight">
        <strong className="break">
          <Sentence>{title}</Sentence>
        </strong>
        <Origin entry={entry} safe={safe} />
        <NoteLine note={entry.note} />
        <span className="row wrap entry-tags">
          {doubt && <Tag tone={doubt.tone}>{doubt.tag}</Tag>}
          {entry.hasFailed && <Tag tone="bad">Failed</Tag>}
          {!entry.place && <Tag>Server's word</Tag>}
        </span>
      </span>
      <span className="entry-amounts">
        {totals.slice(0, mostAmounts).map(({ asset, change }, index) => (
          <Amount
            key={index}
            text={signedAmountOf(currency, asset, change)}
            tone={change > 0n ? 'in' : 'out'}
          />
        ))}
        {totals.length > mostAmounts && (
          <span className="small muted">and {totals.length - mostAmounts} more</span>
        )}
      </span>
    </button>
  )
}
