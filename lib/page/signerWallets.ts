import { createStore } from 'mipd'
import { providerRdns, unannouncedWallet } from '../core/constants'
import { codeOf, failure } from '../core/errors'
import { texts } from '../core/texts'
import { sleep } from '../core/time'
import { answerOnce, type BridgeCall } from '../protocol/bridge'
import { fromWalletsEvent, toWalletsEvent } from './signerEvents'

type Injected = {
  request(call: { method: string; params?: unknown }): Promise<unknown>
  on?(name: string, listener: (value: unknown) => void): void
  isShards?: boolean
}
type Found = { id: string; name: string; icon?: string; provider: Injected }

const announcementWait = 250
/** MetaMask's code for a passing loss of its node, which ends no connection. */
const tryAgainLater = 1013

/** Runs in the signer tab's own world, where wallets inject themselves. */
export function serveWallets(): void {
  const announced = createStore()
  const watched = new WeakSet<Injected>()
  const settled = sleep(announcementWait)
  const tell = (message: unknown): boolean =>
    dispatchEvent(new CustomEvent(fromWalletsEvent, { detail: JSON.stringify(message) }))

  function find(): Found[] {
    const found: Found[] = announced
      .getProviders()
      .filter(({ info }) => info.rdns !== providerRdns)
      .map(({ info, provider }) => ({
        id: info.rdns,
        name: info.name,
        icon: info.icon,
        provider: provider as Injected,
      }))
    const { ethereum } = window as { ethereum?: Injected }
    if (found.length === 0 && ethereum && !ethereum.isShards)
      found.push({ id: unannouncedWallet, name: 'Browser Wallet', provider: ethereum })
    return found
  }

  function watch({ id, provider }: Found): void {
    if (watched.has(provider)) return
    watched.add(provider)
    for (const name of ['accountsChanged', 'chainChanged'])
      provider.on?.(name, (value) => tell({ target: id, event: { name, value } }))
    provider.on?.(
      'disconnect',
      (error) => codeOf(error) !== tryAgainLater && tell({ target: id, event: { name: 'disconnect' } }),
    )
  }

  const answer = answerOnce(async ({ target, method, params }) => {
    await settled
    if (!target) return find().map(({ id, name, icon }) => ({ id, name, icon }))
    const wallet = find().find(({ id }) => id === target)
    if (!wallet) throw failure('wallet-missing', texts.connectorNotFound)
    if (typeof wallet.provider?.request !== 'function') throw failure('wallet-missing', texts.noProvider)
    watch(wallet)
    return wallet.provider.request({ method, params })
  })

  addEventListener(toWalletsEvent, async (event) => {
    const { key, call }: { key: string; call: BridgeCall } = JSON.parse((event as CustomEvent<string>).detail)
    tell({ key, reply: await answer(call) })
  })
}
