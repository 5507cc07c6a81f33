import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { explorerLink } from '../../core/chains'
import { recentTransactionsShown } from '../../core/constants'
import { unique } from '../../core/lists'
import { reveal } from '../../core/text'
import type { Tracked } from '../../domain/signers'
import { Button } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Tag } from '../kit/Notice'
import { useChains, useRows } from '../state/tables'
import { perform } from '../state/worker'
import { Resend } from './Resend'

export function TrackedTag({ tracked: { status, replacement, fee } }: { tracked: Tracked }): ReactNode {
  if (status === 'pending')
    return fee?.isTooLow ? <Tag tone="warn">Fee too low</Tag> : <Tag tone="info">Pending</Tag>
  if (status === 'confirmed') return <Tag tone="good">Confirmed</Tag>
  return <Tag tone="bad">{replacement?.reason === 'cancelled' ? 'Cancelled' : 'Failed'}</Tag>
}

/** A wallet that is on no chain has its transactions of every chain listed. */
export function RecentTransactions({
  chainId: only,
  accounts,
}: {
  chainId?: number
  accounts: Address[]
}): ReactNode {
  const chains = useChains()
  // A rehearsal's node sends in an owner's name, and the owner's wallet has no part in that.
  const all = useRows('transactions')
    .filter(({ chainId }) => !chains.find(({ id }) => id === chainId)?.rehearsal)
    .filter(
      ({ chainId, from, cleared }) => chainId === (only ?? chainId) && accounts.includes(from) && !cleared,
    )
    .sort((a, b) => b.addedAt - a.addedAt)
  const recent = all.slice(0, recentTransactionsShown)
  function linkOf({ chainId, hash, replacement }: Tracked): string | undefined {
    const chain = chains.find(({ id }) => id === chainId)
    return chain && explorerLink(chain, 'tx', replacement?.hash ?? hash)
  }
  function clear(): void {
    for (const chainId of unique(all.map((tracked) => tracked.chainId)))
      for (const from of accounts) perform('clearTransactions', { chainId, from })
  }
  if (recent.length === 0) return <p className="muted">Your transactions will appear here...</p>
  return (
    <>
      <div className="row spread">
        <h3>Recent Transactions</h3>
        <Button kind="quiet" onClick={clear}>
          Clear All
        </Button>
      </div>
      <ul className="list" aria-label="Recent Transactions">
        {recent.map((tracked) => (
          <li key={tracked.id} className="item stack stretched">
            <div className="row">
              <span className="grow break">
                <ExternalLink href={linkOf(tracked)}>{reveal(tracked.description)}</ExternalLink>
              </span>
              <TrackedTag tracked={tracked} />
            </div>
            <Resend id={tracked.id} />
          </li>
        ))}
      </ul>
    </>
  )
}
