import type { ReactNode } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { CopyButton } from '../kit/Copy'
import { Dialog } from '../kit/Dialog'
import { Notice } from '../kit/Notice'
import { Qr } from '../kit/Qr'
import { useChain } from '../state/tables'

type Props = { safe: AddedSafe; onClose(): void }

export function ReceiveDialog({ safe, onClose }: Props): ReactNode {
  const { name, rehearsal } = useChain(safe.chainId)
  return (
    <Dialog title="Receive" onClose={onClose}>
      <div className="stack centered">
        <Qr text={safe.safe} label="QR code of the Safe's address" />
        <span className="mono">{safe.safe}</span>
      </div>
      <Notice tone="warn">
        {rehearsal ? `${name} is a rehearsal network, so send nothing real.` : `Send only on ${name}.`} On
        another network this address may not be your Safe.
      </Notice>
      <CopyButton text={safe.safe} label="Copy Address" />
    </Dialog>
  )
}
