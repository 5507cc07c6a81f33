import './connect.css'
import { type ReactNode, useEffect } from 'react'
import type { Connection } from '../../domain/signers'
import { useRow } from '../state/tables'
import { AccountDialog } from './AccountDialog'
import { ConnectDialog } from './ConnectDialog'
import { NetworkDialog } from './NetworkDialog'
import { SignInDialog } from './SignInDialog'
import { type OpenDialog, showDialog } from './showDialog'

export default function WalletDialogs({
  open,
  unverified,
}: {
  open?: OpenDialog
  unverified?: Connection
}): ReactNode {
  const connection = useRow('connections', open && 'connection' in open ? open.connection : undefined)
  const isOrphaned = open !== undefined && 'connection' in open && !connection
  useEffect(() => void (isOrphaned && showDialog(undefined)), [isOrphaned])

  if (open?.name === 'connect') return <ConnectDialog />
  if (open?.name === 'device') return null
  if (unverified) return <SignInDialog key={unverified.id} connection={unverified} />
  return (
    connection &&
    (open?.name === 'network' ? (
      <NetworkDialog connection={connection} />
    ) : (
      <AccountDialog connection={connection} />
    ))
  )
}
