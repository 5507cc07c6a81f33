import * as z from 'zod/mini'
import { recentWalletsShown } from '../../core/constants'
import { invalid, toErrorData, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import { unique } from '../../core/lists'
import { parse, webUrl } from '../../core/schemas'
import { texts } from '../../core/texts'
import {
  type Connection,
  connectionIdOf,
  type Pairing,
  type Transport,
  type WalletId,
  walletRdns,
} from '../../protocol/signers'
import { getChainId, isUnsupported, requestAccounts } from '../../signers/actions'
import { interrupted } from '../../signers/signer'
import { saveSettings } from '../settings/saveSettings'
import { enabledChains, settingsOf, type Wallet } from '../wallet'
import { findInjected, findMetaMask } from './findWallets'
import { isClef } from './readySigner'

export type ConnectInput = { wallet: WalletId; byPhone?: boolean; rdns?: string; url?: string }

/** Throws when the user has cancelled this attempt or begun another. */
async function step({ store }: Wallet, pairing: Pairing, state: Pairing['state'] | undefined): Promise<void> {
  await store.pairing.change('pairing', (current) => {
    if (current?.attempt !== pairing.attempt) throw userRejected()
    return state && { ...current, state }
  })
}

async function rpcTransport(wallet: Wallet, input: string | undefined): Promise<Transport> {
  const transport = { kind: 'rpc', url: parse(webUrl, input, 'The endpoint') } as const
  const endpoint = wallet.signerOf(transport)
  try {
    await getChainId(endpoint)
    return transport
  } catch (error) {
    if (!isUnsupported(error)) throw error
    await endpoint.request({ method: 'account_version' })
    return { ...transport, isClef: true }
  }
}

/** Nothing means that several wallets answered, and the user has to choose. */
async function extensionTransport(wallet: Wallet, input: ConnectInput): Promise<Transport | undefined> {
  const port = input.wallet === 'metaMask' ? await findMetaMask(wallet) : undefined
  if (port) return port
  const wanted = input.rdns ?? walletRdns[input.wallet]
  const [first, second] = (await findInjected(wallet)).filter(({ id }) => !wanted || id === wanted)
  if (!first) throw invalid(texts.connectorNotFound)
  return second ? undefined : { kind: 'tab', rdns: first.id }
}

async function save(
  wallet: Wallet,
  pairing: Pairing,
  fields: Pick<Connection, 'transport' | 'name' | 'icon' | 'requestedChains'>,
  resume: boolean,
): Promise<void> {
  const signer = wallet.signerOf(fields.transport)
  const accounts = await requestAccounts(signer, { id: `${pairing.attempt}:accounts`, resume })
  const chainId = isClef(fields) ? undefined : await getChainId(signer)
  if (wallet.store.pairing.get('pairing')?.attempt !== pairing.attempt) throw userRejected()
  await wallet.store.connections.put({
    ...fields,
    id: connectionIdOf(fields.transport),
    wallet: pairing.wallet,
    accounts,
    chainId,
    canSwitch: !isClef(fields),
    status: 'connected',
    connectedAt: Date.now(),
  })
  await saveSettings(wallet, {
    recent: unique([pairing.wallet, ...settingsOf(wallet).recent]).slice(0, recentWalletsShown),
  })
  await step(wallet, pairing, undefined)
}

function saveDirect(wallet: Wallet, pairing: Pairing, transport: Transport, resume: boolean): Promise<void> {
  const announced = transport.kind === 'tab' ? wallet.store.announcements.get(transport.rdns) : undefined
  const name = announced?.name ?? (transport.kind === 'rpc' ? new URL(transport.url).host : 'MetaMask')
  return save(wallet, pairing, { transport, name, icon: announced?.icon }, resume)
}

async function awaitPhone(wallet: Wallet, pairing: Pairing, resume: boolean): Promise<void> {
  const reply = await wallet
    .bridge('walletconnect')
    .request({ method: 'approval', id: pairing.attempt, resume })
  const { topic, name } = parse(z.object({ topic: z.string(), name: z.string() }), reply, 'WalletConnect')
  const requestedChains = enabledChains(wallet).map(({ id }) => id)
  await save(
    wallet,
    pairing,
    {
      transport: { kind: 'walletconnect', topic },
      name: name.slice(0, 200) || 'WalletConnect',
      icon: undefined,
      requestedChains,
    },
    false,
  )
}

async function pairPhone(wallet: Wallet, pairing: Pairing): Promise<void> {
  if (!(settingsOf(wallet).projectId || wallet.builtInProjectId)) throw invalid(texts.noProjectId)
  const chainIds = enabledChains(wallet).map(({ id }) => id)
  const uri = parse(
    z.string(),
    await wallet.bridge('walletconnect').request({ method: 'propose', params: chainIds }),
    'WalletConnect',
  )
  await step(wallet, pairing, { step: 'scan', uri })
  await awaitPhone(wallet, pairing, false)
}

async function reportFailure(wallet: Wallet, pairing: Pairing, error: unknown): Promise<never> {
  await step(wallet, pairing, { step: 'failed', error: toErrorData(error) })
  throw error
}

export async function connectWallet(wallet: Wallet, input: ConnectInput): Promise<void> {
  const pairing: Pairing = {
    id: 'pairing',
    attempt: randomId(),
    wallet: input.wallet,
    state: { step: 'connecting' },
  }
  await wallet.store.pairing.put(pairing)
  try {
    if (enabledChains(wallet).length === 0) throw invalid(texts.noChains)
    if (input.byPhone || input.wallet === 'walletConnect' || input.wallet === 'safe')
      return await pairPhone(wallet, pairing)
    const transport =
      input.wallet === 'rpc' ? await rpcTransport(wallet, input.url) : await extensionTransport(wallet, input)
    await step(wallet, pairing, transport ? { step: 'connecting', transport } : { step: 'choose' })
    if (transport) await saveDirect(wallet, pairing, transport, false)
  } catch (error) {
    await reportFailure(wallet, pairing, error)
  }
}

export async function resumePairing(wallet: Wallet): Promise<void> {
  const pairing = wallet.store.pairing.get('pairing')
  if (!pairing) return
  const { state } = pairing
  try {
    if (state.step === 'scan') await awaitPhone(wallet, pairing, true)
    else if (state.step === 'connecting' && state.transport)
      await saveDirect(wallet, pairing, state.transport, true)
    else if (state.step === 'connecting') throw interrupted()
  } catch (error) {
    await reportFailure(wallet, pairing, error)
  }
}

export const cancelPairing = ({ store }: Wallet): Promise<void> => store.pairing.remove('pairing')
