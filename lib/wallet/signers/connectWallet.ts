import * as z from 'zod/mini'
import { failure, isKind, toErrorReport, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import { parse, webUrl } from '../../core/schemas'
import { texts } from '../../core/texts'
import { isDeviceKind } from '../../domain/devices'
import {
  type Connection,
  connectionIdOf,
  type Pairing,
  pickerEntryOf,
  type Transport,
  type WalletId,
  walletRdns,
} from '../../domain/signers'
import { interrupted } from '../../signers/signer'
import { type Engine, enabledChains, realChains, settingsOf } from '../engine'
import { cancelExchange, type Dialogue, exchange, signerAt } from './exchange'
import { findInjected, findMetaMask } from './findWallets'
import { noteRecent } from './noteRecent'

export type ConnectInput = { wallet: WalletId; byPhone?: boolean; rdns?: string; url?: string }

type Attempt = Dialogue & { pairing: Pairing; resume: boolean }

/** Throws when the user has cancelled this attempt or begun another. */
async function step({ store }: Engine, pairing: Pairing, state: Pairing['state'] | undefined): Promise<void> {
  await store.pairing.change('pairing', (current) => {
    if (current?.attempt !== pairing.attempt) throw userRejected()
    return state && { ...current, state }
  })
}

/** Clef is the endpoint that does not know `eth_chainId`. One that is neither fails at the next call. */
async function rpcTransport(engine: Engine, { wait, meet }: Attempt, input?: string): Promise<Transport> {
  const transport = { kind: 'rpc', url: parse(webUrl, input, 'The endpoint') } as const
  await meet({ name: new URL(transport.url).host, via: 'rpc' })
  return wait('answer', async () => signerAt(engine, transport).chainId?.()).then(
    () => transport,
    (error) => (isKind(error, 'unsupported') ? { ...transport, isClef: true } : Promise.reject(error)),
  )
}

/** Nothing means that several wallets answered, and the user has to choose. */
async function extensionTransport(
  engine: Engine,
  { wait, meet }: Attempt,
  input: ConnectInput,
): Promise<Transport | undefined> {
  if (input.wallet === 'metaMask') {
    await meet({ name: 'MetaMask', via: 'port' })
    const port = await wait('answer', () => findMetaMask(engine))
    if (port) return port
  }
  await meet({ name: 'your wallet', via: 'tab' })
  const wanted = input.rdns ?? walletRdns[input.wallet]
  const found = await wait('page', () => findInjected(engine))
  const [first, second] = found.filter(({ id }) => !wanted || id === wanted)
  if (!first) throw failure('wallet-missing', texts.connectorNotFound)
  return second ? undefined : { kind: 'tab', rdns: first.id }
}

async function save(
  engine: Engine,
  { pairing, resume, wait, meet }: Attempt,
  fields: Pick<Connection, 'transport' | 'name' | 'icon' | 'requestedChains'>,
): Promise<void> {
  const { connections, lockedWallets } = engine.store
  const { transport, name } = fields
  const signer = signerAt(engine, transport)
  await meet({ name, via: transport.kind })
  const accounts = await wait('connection', () =>
    signer.connect({ id: `${pairing.attempt}:accounts`, resume }),
  )
  const chainId = await wait('answer', async () => signer.chainId?.())
  if (engine.store.pairing.get('pairing')?.attempt !== pairing.attempt) throw userRejected()
  const connection: Connection = {
    ...fields,
    id: connectionIdOf(transport),
    wallet: pairing.wallet,
    accounts,
    chainId,
    canSwitch: signer.switchChain !== undefined,
    status: 'connected',
    connectedAt: Date.now(),
  }
  await connections.put(connection)
  await lockedWallets.remove(connection.id)
  await noteRecent(engine, [pickerEntryOf(connection)])
  await step(engine, pairing, undefined)
}

function saveDirect(engine: Engine, attempt: Attempt, transport: Transport): Promise<void> {
  const announced = transport.kind === 'tab' ? engine.store.announcements.get(transport.rdns) : undefined
  const name = announced?.name ?? (transport.kind === 'rpc' ? new URL(transport.url).host : 'MetaMask')
  return save(engine, attempt, { transport, name, icon: announced?.icon })
}

async function awaitPhone(engine: Engine, attempt: Attempt): Promise<void> {
  const { pairing, resume, wait } = attempt
  const reply = await wait('connection', () =>
    engine.bridge('walletconnect').request({ method: 'approval', id: pairing.attempt, resume }),
  )
  const { topic, name } = parse(z.object({ topic: z.string(), name: z.string() }), reply, 'WalletConnect')
  await save(
    engine,
    { ...attempt, resume: false },
    {
      transport: { kind: 'walletconnect', topic },
      name: name.slice(0, 200) || 'WalletConnect',
      icon: undefined,
      requestedChains: realChains(engine).map(({ id }) => id),
    },
  )
}

async function pairPhone(engine: Engine, attempt: Attempt): Promise<void> {
  if (!(settingsOf(engine).projectId || engine.builtInProjectId))
    throw failure('no-project-id', texts.noProjectId)
  const params = realChains(engine).map(({ id }) => id)
  const uri = await attempt.wait('page', () =>
    engine.bridge('walletconnect').request({ method: 'propose', params }),
  )
  await step(engine, attempt.pairing, { step: 'scan', uri: parse(z.string(), uri, 'WalletConnect') })
  await awaitPhone(engine, attempt)
}

/** Runs an attempt, and leaves its failure where the dialog shows it. */
async function pair(
  engine: Engine,
  pairing: Pairing,
  resume: boolean,
  work: (attempt: Attempt) => Promise<void>,
): Promise<void> {
  const { state } = pairing
  const via = (state.step === 'connecting' && state.transport?.kind) || 'walletconnect'
  try {
    await exchange(engine, { about: pairing.id, name: 'your wallet', via }, (dialogue) =>
      work({ ...dialogue, pairing, resume }),
    )
  } catch (error) {
    await step(engine, pairing, { step: 'failed', error: toErrorReport(error) })
    throw error
  }
}

export async function connectWallet(engine: Engine, input: ConnectInput): Promise<void> {
  const pairing: Pairing = {
    id: 'pairing',
    attempt: randomId(),
    wallet: input.wallet,
    rdns: input.rdns,
    state: { step: 'connecting' },
  }
  await engine.store.pairing.put(pairing)
  await cancelExchange(engine, { about: pairing.id })
  await pair(engine, pairing, false, async (attempt) => {
    if (enabledChains(engine).length === 0) throw failure('not-possible', texts.noChains)
    if (isDeviceKind(input.wallet))
      throw failure('not-possible', "Choose a device's account in the connect dialog.")
    if (input.byPhone || input.wallet === 'walletConnect' || input.wallet === 'safe')
      return pairPhone(engine, attempt)
    const transport = await (input.wallet === 'rpc'
      ? rpcTransport(engine, attempt, input.url)
      : extensionTransport(engine, attempt, input))
    await step(engine, pairing, transport ? { step: 'connecting', transport } : { step: 'choose' })
    if (transport) await saveDirect(engine, attempt, transport)
  })
}

export async function resumePairing(engine: Engine): Promise<void> {
  const pairing = engine.store.pairing.get('pairing')
  const state = pairing?.state
  if (!pairing || (state?.step !== 'scan' && state?.step !== 'connecting')) return
  await pair(engine, pairing, true, (attempt) => {
    if (state.step === 'scan') return awaitPhone(engine, attempt)
    return state.transport ? saveDirect(engine, attempt, state.transport) : Promise.reject(interrupted())
  })
}

export async function cancelPairing(engine: Engine): Promise<void> {
  await engine.store.pairing.remove('pairing')
  await cancelExchange(engine, { about: 'pairing' })
}
