import type { ReactNode } from 'react'
import { recentWalletsShown } from '../../core/constants'
import { type WalletId, walletRdns } from '../../protocol/signers'
import { Button } from '../kit/Button'
import { Tag } from '../kit/Notice'
import { useRows, useSettings } from '../state/tables'
import { useAnswer } from '../state/useAnswer'
import type { Guide } from './ConnectDialog'
import { WalletIcon } from './WalletIcon'
import { endpointWallet, popularWallets, type WalletEntry } from './wallets'

export function WalletList({
  guide,
  selected,
  isCompact,
}: {
  guide: Guide
  selected: WalletId | undefined
  isCompact: boolean
}): ReactNode {
  const announced = useRows('announcements')
  const recent = useSettings().recent.slice(0, recentWalletsShown)
  const hasMetaMask = useAnswer('findMetaMask', null).data !== undefined

  function entry(wallet: WalletEntry): ReactNode {
    const announcement = announced.find(({ id }) => id === walletRdns[wallet.id])
    const isInstalled =
      Boolean(announcement) ||
      (wallet.id === 'metaMask' && hasMetaMask) ||
      (wallet.id === 'browser' && announced.length > 0) ||
      (wallet.id === 'brave' && 'brave' in navigator)
    return (
      <li key={wallet.id}>
        <button
          type="button"
          className="item"
          aria-current={wallet.id === selected}
          onClick={() => guide.connect(wallet.id)}
        >
          <WalletIcon wallet={wallet} icon={announcement?.icon} />
          <strong className="grow">{wallet.name}</strong>
          {recent.includes(wallet.id) ? <Tag tone="info">Recent</Tag> : isInstalled && <Tag>Installed</Tag>}
        </button>
      </li>
    )
  }

  return (
    <div className="wallet-list stack">
      <h3 className="small muted">Popular</h3>
      <ul aria-label="Popular">{popularWallets.map(entry)}</ul>
      <h3 className="small muted">Frame, Clef and others</h3>
      <ul>{entry(endpointWallet)}</ul>
      {isCompact && (
        <Button kind="quiet" onClick={() => guide.goTo({ name: 'LEARN_COMPACT' })}>
          What is a Wallet?
        </Button>
      )}
    </div>
  )
}
