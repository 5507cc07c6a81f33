import { failure } from '../../core/errors'
import { type Connection, signerEventSchema } from '../../domain/signers'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'
import { cancelExchange, signerAt } from './exchange'
import { connectionOf, noteAccounts, readAccounts, withWallet } from './readySigner'

async function forget({ store }: Engine, id: string): Promise<void> {
  await store.connections.remove(id)
  await store.lockedWallets.remove(id)
}

/** No accounts is a disconnection. It is also all that a locked wallet says, so the wallet is remembered. */
async function noteLocked({ store }: Engine, id: string): Promise<void> {
  const connection = store.connections.get(id)
  if (connection && connection.transport.kind !== 'walletconnect') await store.lockedWallets.put(connection)
  await store.connections.remove(id)
}

/** What a wallet reports of itself. Reports about no known connection, or of no known shape, are dropped. */
export function handleSignerEvent(engine: Engine, id: string, report: unknown): Promise<void> {
  const event = signerEventSchema.safeParse(report).data
  // In order: a wallet that ends the connection first says that it has no accounts.
  return engine.locks.signerEvents(id, async () => {
    if (event?.name === 'chainChanged') await engine.store.connections.patch(id, { chainId: event.value })
    if (event?.name === 'disconnect') await forget(engine, id)
    if (event?.name === 'accountsChanged')
      await (event.value.length > 0 ? noteAccounts(engine, id, event.value) : noteLocked(engine, id))
  })
}

export async function disconnectWallet(
  engine: Engine,
  { connection }: { connection: string },
): Promise<void> {
  const { transport } = connectionOf(engine, connection)
  await forget(engine, connection)
  await engine.store.signIns.remove(connection)
  await cancelExchange(engine, { about: connection })
  await signerAt(engine, transport).disconnect?.()
}

/** Has the wallet ask which accounts to share, for someone whose second owner key is in the same wallet. */
export const chooseAccounts = (engine: Engine, input: { connection: string }): Promise<void> =>
  withWallet(engine, input, async ({ connection, signer, wait }) => {
    if (!signer.chooseAccounts) throw failure('unsupported', `${connection.name} has no account picker.`)
    await wait('accounts', signer.chooseAccounts)
    const value = await wait('answer', signer.accounts)
    await handleSignerEvent(engine, connection.id, { name: 'accountsChanged', value })
  })

/** Reads a wallet's accounts at the user's wish, with whatever window or prompt that takes. */
export const checkWallet = (engine: Engine, input: { connection: string }): Promise<void> =>
  withWallet(engine, input, async (session) => void (await readAccounts(engine, session)))

export async function refreshWallet(engine: Engine, { id, transport }: Connection): Promise<void> {
  const { connections } = engine.store
  const signer = signerAt(engine, transport)
  const [accounts = [], chainId] =
    (await Promise.all([signer.accounts(), signer.chainId?.()]).catch(
      carryOn(engine, "Reading a wallet's accounts", 'lost-contact'),
    )) ?? []
  // A wallet that is locked or not running is kept, and asked to open when it is next needed.
  if (accounts.length === 0) return void (await connections.patch(id, { status: 'disconnected' }))
  await noteAccounts(engine, id, accounts)
  await connections.patch(id, { chainId })
}

/** A wallet that could only be asked through a window or a prompt is checked when it is next used. */
const silentAmong = (engine: Engine, connections: Connection[]): Connection[] =>
  connections.filter(({ transport }) => signerAt(engine, transport).isSilent)

export const silentWallets = (engine: Engine): Connection[] =>
  silentAmong(engine, [...engine.store.connections.all(), ...engine.store.lockedWallets.all()])

/** An endpoint sends no events, and a port's are lost while the worker sleeps, so a screen that offers to sign asks. */
export async function refreshWallets(engine: Engine): Promise<void> {
  await Promise.all(silentWallets(engine).map((connection) => refreshWallet(engine, connection)))
}

/** At the browser's start. */
export async function reconnectWallets(engine: Engine): Promise<void> {
  const { connections } = engine.store
  await Promise.all(
    silentAmong(engine, connections.all()).map(async (connection) => {
      await connections.patch(connection.id, { status: 'reconnecting' })
      await refreshWallet(engine, connection)
    }),
  )
}
