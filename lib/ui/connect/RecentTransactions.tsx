import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { type Chain, explorerLink } from '../../core/chains'
import { recentTransactionsShown } from '../../core/constants'
import { reveal } from '../../core/text'
import type { Tracked } from '../../domain/signers'
import { Button } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Tag } from '../kit/Notice'
import { useRows } from '../state/tables'
import { perform } from '../state/worker'

export function TrackedTag({ tracked: { status, replacement, fee } }: { tracked: Tracked }): ReactNode {
  if (status === 'pending')
    return fee?.isTooLow ? <Tag tone="warn">Fee too low</Tag> : <Tag tone="info">Pending</Tag>
  if (status === 'confirmed') return <Tag tone="good">Confirmed</Tag>
  return <Tag tone="bad">{replacement?.reason === 'cancelled' ? 'Cancelled' : 'Failed'}</Tag>
}

export function RecentTransactions({ chain, accounts }: { chain: Chain; accounts: Address[] }): ReactNode {
  const recent = useRows('transactions')
    .filter(({ chainId, from, cleared }) => chainId === chain.id && accounts.includes(from) && !cleared)
    .sort((a, b) => b.addedAt - a.addedAt)
    .slice(0, recentTransactionsShown)
  if (recent.length === 0) return <p className="muted">Your transactions will appear here...</p>
  return (
    <>
      <div className="row spread">
        <h3>Recent Transactions</h3>
        <Button
          kind="quiet"
          onClick={() => accounts.map((from) => perform('clearTransactions', { chainId: chain.id, from }))}
        >
          Clear All
        </Button>
      </div>
      <ul className="list" aria-label="Recent Transactions">
        {recent.map((tracked) => (
          <li key={tracked.id} className="item">
            <span className="grow break">
              <ExternalLink href={explorerLink(chain, 'tx', tracked.replacement?.hash ?? tracked.hash)}>
                {reveal(tracked.description)}
              </ExternalLink>
            </span>
            <TrackedTag tracked={tracked} />
          </li>
        ))}
      </ul>
    </>
  )
}
