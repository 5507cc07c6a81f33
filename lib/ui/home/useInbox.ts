import { useMemo } from 'react'
import { type InboxItem, inboxOf } from '../../domain/inbox'
import type { Connection } from '../../domain/signers'
import { useRows, useTable } from '../state/tables'

/** A wallet locks by itself, and its owner still has to hear what waits. */
export function useOwnWallets(): Connection[] {
  const connections = useRows('connections')
  const locked = useRows('lockedWallets')
  return useMemo(() => [...connections, ...locked], [connections, locked])
}

export function useInbox(): InboxItem[] {
  const proposals = useRows('proposals')
  const safes = useRows('safes')
  const wallets = useOwnWallets()
  const turns = useTable('turns')
  return useMemo(() => inboxOf(proposals, safes, wallets, turns), [proposals, safes, wallets, turns])
}
