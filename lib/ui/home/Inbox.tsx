import { type ReactNode, useMemo } from 'react'
import { type InboxItem, inboxOf } from '../../domain/inbox'
import { Section } from '../kit/Layout'
import { ProposalRow } from '../queue/ProposalRow'
import { useRows } from '../state/tables'

export function useInbox(): InboxItem[] {
  const proposals = useRows('proposals')
  const safes = useRows('safes')
  const connections = useRows('connections')
  // A wallet locks by itself, and its owner still has to hear what waits.
  const locked = useRows('lockedWallets')
  return useMemo(
    () => inboxOf(proposals, safes, [...connections, ...locked]),
    [proposals, safes, connections, locked],
  )
}

export function Inbox({ most = 50, actions }: { most?: number; actions?: ReactNode }): ReactNode {
  const inbox = useInbox()
  const hasWallet = useRows('connections').length > 0
  return (
    <Section title="Waiting for you" actions={inbox.length > 0 && actions}>
      <ul className="list">
        {inbox.slice(0, most).map(({ proposal, safe }) => (
          <ProposalRow key={proposal.id} proposal={proposal} safe={safe} showSafe />
        ))}
        {inbox.length > most && <li className="item muted">and {inbox.length - most} more</li>}
        {inbox.length === 0 && (
          <li className="item muted">
            {hasWallet
              ? 'Nothing needs you right now.'
              : "Connect an owner's wallet to see what needs your signature."}
          </li>
        )}
      </ul>
    </Section>
  )
}
