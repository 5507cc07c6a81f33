import { KeyRound, Users } from 'lucide-react'
import type { ReactNode } from 'react'
import { downloadOptionsShown, mobileWalletsShown } from '../../core/constants'
import { Button } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Qr } from '../kit/Qr'
import type { Guide } from './guide'
import { WalletIcon } from './WalletIcon'
import { extensionUrlOf, popularWallets, type WalletEntry } from './wallets'

type Props = { wallet: WalletEntry; guide: Guide }

function Point({
  mark,
  title,
  children,
}: {
  mark: ReactNode
  title: string
  children: ReactNode
}): ReactNode {
  return (
    <li className="row top">
      <span className="avatar">{mark}</span>
      <span className="stack tight">
        <strong>{title}</strong>
        <span className="muted">{children}</span>
      </span>
    </li>
  )
}

export function WhatIsAWallet({ guide }: { guide: Guide }): ReactNode {
  return (
    <div className="stack loose">
      <h3>What is a Wallet?</h3>
      <ul className="stack loose">
        <Point mark={<KeyRound aria-hidden />} title="It keeps your key">
          A wallet is an app or a device that holds your private key and signs with it. Shards never sees the
          key.
        </Point>
        <Point mark={<Users aria-hidden />} title="It makes you an owner">
          Your Safe lists the accounts that own it. Connect the wallet that holds one, and you can sign for
          the Safe.
        </Point>
      </ul>
      <Button kind="primary" onClick={() => guide.goTo({ name: 'GET' })}>
        Get a Wallet
      </Button>
    </div>
  )
}

export function GetWallet({ guide }: { guide: Guide }): ReactNode {
  const most = /Android|iPhone|iPad/.test(navigator.userAgent) ? mobileWalletsShown : downloadOptionsShown
  return (
    <>
      <h3>Get a Wallet</h3>
      <ul className="list">
        {popularWallets
          .filter(({ downloads }) => downloads)
          .slice(0, most)
          .map((wallet) => (
            <li key={wallet.id} className="item">
              <WalletIcon wallet={wallet} />
              <strong className="grow">{wallet.name}</strong>
              <Button
                kind="quiet"
                aria-label={`GET ${wallet.name}`}
                onClick={() => guide.goTo({ name: 'DOWNLOAD_OPTIONS', wallet: wallet.id })}
              >
                GET
              </Button>
            </li>
          ))}
      </ul>
    </>
  )
}

export function DownloadOptions({ wallet, guide }: Props): ReactNode {
  return (
    <>
      <h3>Get started with {wallet.name}</h3>
      <div className="card stack">
        <p>
          <strong>{wallet.name} for this computer</strong>
          <br />
          <span className="muted">Sign right here in the browser.</span>
        </p>
        <a
          className="button"
          href={extensionUrlOf(wallet)}
          target="_blank"
          rel="noopener noreferrer"
          onClick={() => guide.goTo({ name: 'INSTRUCTIONS_EXTENSION', wallet: wallet.id })}
        >
          Add to browser
        </a>
      </div>
      {wallet.downloads?.mobile && (
        <div className="card stack">
          <p>
            <strong>{wallet.name} for your phone</strong>
            <br />
            <span className="muted">Keep the key away from this computer.</span>
          </p>
          <Button onClick={() => guide.goTo({ name: 'DOWNLOAD', wallet: wallet.id })}>Get the app</Button>
        </div>
      )}
    </>
  )
}

export function Download({ wallet, guide }: Props): ReactNode {
  const url = wallet.downloads?.mobile ?? ''
  return (
    <div className="stack centered">
      <h3>Install {wallet.name}</h3>
      <Qr text={url} label={`QR code to download ${wallet.name}`} />
      <p className="muted">
        Scan this with your phone, or open <ExternalLink href={url}>{new URL(url).host}</ExternalLink>.
      </p>
      <Button kind="primary" onClick={() => guide.goTo({ name: 'INSTRUCTIONS_MOBILE', wallet: wallet.id })}>
        Continue
      </Button>
    </div>
  )
}

export function Instructions({ wallet, guide, onPhone }: Props & { onPhone: boolean }): ReactNode {
  return (
    <div className="stack loose">
      <h3>Set up {wallet.name}</h3>
      <ol className="stack">
        <Point mark="1" title={onPhone ? 'Open the app' : 'Install it'}>
          Use only the maker's own download.
        </Point>
        <Point mark="2" title="Create or import an account">
          Keep its recovery phrase offline. Shards will never ask for it.
        </Point>
        <Point mark="3" title={onPhone ? 'Scan the code' : 'Connect it'}>
          {onPhone
            ? "Press Connect, and scan the code with the app's scanner."
            : 'Close the signer tab if one is open, then press Connect.'}
        </Point>
      </ol>
      <Button kind="primary" onClick={() => guide.connect(wallet.id, { byPhone: onPhone })}>
        Connect
      </Button>
    </div>
  )
}
