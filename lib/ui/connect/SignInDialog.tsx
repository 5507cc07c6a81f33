import { type ReactNode, useEffect } from 'react'
import type { Connection } from '../../domain/signers'
import { useOwnCall } from '../devices/useOwnCall'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Identicon } from '../kit/Identicon'
import { Failure } from '../kit/Notice'
import { useRow } from '../state/tables'
import { launch, perform } from '../state/worker'
import { WalletWait } from './WalletWait'

const labels = {
  preparing: 'Preparing message...',
  idle: 'Send message',
  signing: 'Waiting for signature...',
  verifying: 'Verifying signature...',
}

export function SignInDialog({
  connection: { id: connection, accounts },
}: {
  connection: Connection
}): ReactNode {
  const signIn = useRow('signIns', connection)
  const step = signIn?.step ?? 'preparing'
  const cancel = (): void => perform('disconnectWallet', { connection })
  useEffect(() => void (signIn || launch('prepareSignIn', { connection })), [connection])
  if (useOwnCall()) return null
  return (
    <Dialog title="Verify your account" onClose={cancel}>
      <div className="stack centered">
        <Identicon address={accounts[0] ?? '0x'} size={56} />
        <p className="muted">
          Sign a message in your wallet to prove that this account is yours. It costs nothing and moves
          nothing.
        </p>
      </div>
      <Failure error={signIn?.error} />
      <WalletWait about={connection} />
      <Button kind="primary" busy={step !== 'idle'} onClick={() => launch('signIn', { connection })}>
        {labels[step]}
      </Button>
      <Button onClick={cancel}>Cancel</Button>
    </Dialog>
  )
}
