import type { ReactNode } from 'react'
import { recentWalletsShown, unannouncedWallet } from '../../core/constants'
import { pickerEntryOf, walletRdns } from '../../domain/signers'
import { Button } from '../kit/Button'
import { Tag } from '../kit/Notice'
import { useRows, useSettings } from '../state/tables'
import { useAnswer } from '../state/useAnswer'
import type { Guide } from './guide'
import { WalletIcon } from './WalletIcon'
import {
  endpointWallet,
  entryOfAnnounced,
  hardwareWallets,
  popularWallets,
  type WalletEntry,
} from './wallets'

export function WalletList({
  guide,
  selected,
  isCompact,
}: {
  guide: Guide
  /** A listed wallet's id, or an announced one's rdns. */
  selected: string | undefined
  isCompact: boolean
}): ReactNode {
  const announced = useRows('announcements')
  const recent = useSettings().recent.slice(0, recentWalletsShown)
  const hasMetaMask = useAnswer('findMetaMask', null).data !== undefined

  const others = announced.filter(
    ({ id }) => pickerEntryOf({ wallet: 'browser', transport: { kind: 'tab', rdns: id } }) === id,
  )

  function entry(wallet: WalletEntry): ReactNode {
    const key = wallet.rdns ?? wallet.id
    const announcement = announced.find(({ id }) => id === walletRdns[wallet.id])
    const isInstalled =
      Boolean(announcement) ||
      (wallet.id === 'metaMask' && hasMetaMask) ||
      (key === 'browser' && announced.some(({ id }) => id === unannouncedWallet)) ||
      (wallet.id === 'brave' && 'brave' in navigator)
    return (
      <li key={key}>
        <button
          type="button"
          className="item"
          aria-current={key === selected}
          onClick={() => guide.connect(wallet.id, wallet.rdns ? { rdns: wallet.rdns } : undefined)}
        >
          <WalletIcon wallet={wallet} icon={announcement?.icon} />
          <strong className="grow break">{wallet.name}</strong>
          {recent.includes(key) ? <Tag tone="info">Recent</Tag> : isInstalled && <Tag>Installed</Tag>}
        </button>
      </li>
    )
  }

  return (
    <div className="wallet-list stack">
      {others.length > 0 && (
        <>
          <h3 className="small muted">Installed</h3>
          <ul aria-label="Installed">{others.map(entryOfAnnounced).map(entry)}</ul>
        </>
      )}
      <h3 className="small muted">Popular</h3>
      <ul aria-label="Popular">{popularWallets.map(entry)}</ul>
      <h3 className="small muted">Hardware wallets</h3>
      <ul aria-label="Hardware wallets">{hardwareWallets.map(entry)}</ul>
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
