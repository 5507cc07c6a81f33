import type { ReactNode } from 'react'
import { reveal, shorten } from '../../core/text'
import { Button } from '../kit/Button'
import { useRows } from '../state/tables'
import { perform } from '../state/worker'

/** Shards hears of another account in these wallets only while the signer tab is open, or by asking their user. */
export function CheckWallets(): ReactNode {
  const quiet = useRows('connections').filter(
    ({ transport }) => transport.kind === 'tab' || (transport.kind === 'rpc' && transport.isClef),
  )
  return quiet.map(({ id, name }) => (
    <Button key={id} kind="quiet" onClick={() => perform('checkWallet', { connection: id })}>
      I changed the account in {reveal(shorten(name))}
    </Button>
  ))
}
