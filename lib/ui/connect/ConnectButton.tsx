import { ChevronDown } from 'lucide-react'
import type { PointerEvent, ReactNode } from 'react'
import { shortAddress, shorten } from '../../core/text'
import type { Connection } from '../../domain/signers'
import { useNames } from '../addresses/names'
import { Button, Spinner } from '../kit/Button'
import { Identicon } from '../kit/Identicon'
import { Tag } from '../kit/Notice'
import { useEnabledChains, useRows } from '../state/tables'
import { useAnswer } from '../state/useAnswer'
import { burst } from './coolMode'
import { showDialog } from './showDialog'

export function useIsUnsupported({ chainId }: Connection): boolean {
  return !useEnabledChains().some(({ id }) => id === chainId) && chainId !== undefined
}

export function useIdentity({ accounts: [address = '0x'], chainId = 1 }: Connection): {
  address: `0x${string}`
  label: string
  avatar?: string
} {
  const ens = useAnswer('lookUpEns', { address }).data
  const name = useNames(chainId)(address) ?? ens?.name
  return { address, label: name ? shorten(name) : shortAddress(address), avatar: ens?.avatar }
}

function AccountButton({ connection, more }: { connection: Connection; more: number }): ReactNode {
  const { address, label } = useIdentity(connection)
  if (useIsUnsupported(connection))
    return (
      <Button kind="danger" onClick={() => showDialog({ name: 'network', connection: connection.id })}>
        Wrong network
      </Button>
    )
  return (
    <Button
      aria-label={`Account ${label}`}
      aria-haspopup="dialog"
      onClick={() => showDialog({ name: 'account', connection: connection.id })}
    >
      {connection.status === 'reconnecting' ? <Spinner /> : <Identicon address={address} size={20} />}
      {label}
      {more > 0 && <Tag>+{more}</Tag>}
      <ChevronDown aria-hidden />
    </Button>
  )
}

/** `another` always offers to connect, even when a wallet is connected. */
export function ConnectButton({ another, grow }: { another?: boolean; grow?: boolean }): ReactNode {
  const [latest, ...rest] = useRows('connections').toSorted((a, b) => b.connectedAt - a.connectedAt)
  if (latest && !another) return <AccountButton connection={latest} more={rest.length} />
  return (
    <Button
      kind={another ? 'primary' : undefined}
      grow={grow}
      onPointerDown={({ clientX, clientY }: PointerEvent) => burst(clientX, clientY)}
      onClick={() => showDialog({ name: 'connect' })}
    >
      {latest ? 'Connect another wallet' : 'Connect Wallet'}
    </Button>
  )
}
