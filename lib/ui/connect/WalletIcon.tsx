import { Cable, QrCode, Wallet } from 'lucide-react'
import type { ReactNode } from 'react'
import type { WalletEntry } from './wallets'

export function WalletIcon({
  wallet,
  icon = wallet.icon,
  size = 28,
}: {
  wallet: WalletEntry
  icon?: string
  size?: number
}): ReactNode {
  const Fallback = wallet.id === 'rpc' ? Cable : wallet.id === 'qr' ? QrCode : Wallet
  return (
    <span
      className="wallet-icon"
      style={{ width: size, height: size, background: icon === wallet.icon ? wallet.accent : undefined }}
    >
      {icon ? <img src={icon} alt="" /> : <Fallback aria-hidden />}
    </span>
  )
}
