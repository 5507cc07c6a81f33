import coinbase from '@web3icons/core/svgs/wallets/background/coinbase.svg.js'
import ledger from '@web3icons/core/svgs/wallets/background/ledger.svg.js'
import metaMask from '@web3icons/core/svgs/wallets/background/metamask.svg.js'
import rainbow from '@web3icons/core/svgs/wallets/background/rainbow.svg.js'
import safe from '@web3icons/core/svgs/wallets/background/safe.svg.js'
import trezor from '@web3icons/core/svgs/wallets/background/trezor.svg.js'
import walletConnect from '@web3icons/core/svgs/wallets/background/wallet-connect.svg.js'
import { siBrave } from 'simple-icons'
import { reveal, shorten } from '../../core/text'
import type { Announcement, WalletId } from '../../domain/signers'

export type WalletEntry = {
  id: WalletId
  name: string
  icon?: string
  /** Behind the icon. */
  accent: string
  /** Of a wallet that announced itself. */
  rdns?: string
  /** It can be paired by a QR code. */
  hasPhone?: boolean
  downloads?: { chrome?: string; firefox?: string; mobile?: string; site?: string }
}

export function defineWallet(entry: WalletEntry): WalletEntry {
  if (!/^#([0-9a-f]{3}){1,2}$/i.test(entry.accent))
    throw new Error(`The icon accent of the wallet ${entry.name} is not a hex value: ${entry.accent}`)
  return entry
}

const asUrl = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`
const chromeStore = (id: string): string => `https://chromewebstore.google.com/detail/${id}`
const brave = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 -5 34 34"><path fill="#fff" d="${siBrave.path}"/></svg>`

export const popularWallets: WalletEntry[] = (
  [
    { id: 'browser', name: 'Browser Wallet', accent: '#3450d1' },
    { id: 'safe', name: 'Safe', icon: asUrl(safe), accent: '#12ff80', hasPhone: true },
    {
      id: 'rainbow',
      name: 'Rainbow',
      icon: asUrl(rainbow),
      accent: '#0c2f78',
      hasPhone: true,
      downloads: {
        chrome: chromeStore('opfgelmcmbiajamepnmloijbpoleiama'),
        firefox: 'https://rainbow.me/extension',
        mobile: 'https://rainbow.me/download',
      },
    },
    {
      id: 'coinbase',
      name: 'Coinbase Wallet',
      icon: asUrl(coinbase),
      accent: '#2c5ff6',
      downloads: {
        chrome: chromeStore('hnfanknocfeofbddgcijnmhnfnkdnaad'),
        site: 'https://www.coinbase.com/wallet/downloads',
      },
    },
    {
      id: 'metaMask',
      name: 'MetaMask',
      icon: asUrl(metaMask),
      accent: '#f6851a',
      hasPhone: true,
      downloads: {
        chrome: chromeStore('nkbihfbeogaeaoehlefnkodbefgpgknn'),
        firefox: 'https://addons.mozilla.org/firefox/addon/ether-metamask',
        mobile: 'https://metamask.io/download',
      },
    },
    {
      id: 'walletConnect',
      name: 'WalletConnect',
      icon: asUrl(walletConnect),
      accent: '#3b99fc',
      hasPhone: true,
    },
    {
      id: 'brave',
      name: 'Brave Wallet',
      icon: asUrl(brave),
      accent: '#fb542b',
      downloads: { site: 'https://brave.com/wallet' },
    },
  ] satisfies WalletEntry[]
).map(defineWallet)

export const hardwareWallets: WalletEntry[] = [
  { id: 'ledger', name: 'Ledger', icon: asUrl(ledger), accent: '#000' },
  { id: 'trezor', name: 'Trezor', icon: asUrl(trezor), accent: '#000' },
  { id: 'qr', name: 'Air-gapped device', accent: '#565f75' },
]

export const endpointWallet = defineWallet({ id: 'rpc', name: 'JSON-RPC endpoint', accent: '#565f75' })

export const walletOf = (id: WalletId): WalletEntry =>
  popularWallets.find((wallet) => wallet.id === id) ?? endpointWallet

/** A wallet that announced itself, under its own name and icon. */
export const entryOfAnnounced = ({ id, name, icon }: Announcement): WalletEntry => ({
  id: 'browser',
  rdns: id,
  name: reveal(shorten(name)),
  icon,
  accent: icon ? '#fff' : walletOf('browser').accent,
})

export const extensionUrlOf = ({ downloads }: WalletEntry): string | undefined =>
  (import.meta.env.FIREFOX ? downloads?.firefox : downloads?.chrome) ?? downloads?.site
