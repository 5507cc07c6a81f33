import { failure } from '../../core/errors'
import { type Connection, signerEventSchema } from '../../protocol/signers'
import { carryOn } from '../diagnostics/log'
import type { Wallet } from '../wallet'
import { cancelExchange, signerAt } from './exchange'
import { connectionOf, noteAccounts, readAccounts, withWallet } from './readySigner'

async function forget({ store }: Wallet, id: string): Promise<void> {
  await store.connections.remove(id)
  await store.lockedWallets.remove(id)
}

/** No accounts is a disconnection. It is also all that a locked wallet says, so the wallet is remembered. */
async function noteLocked({ store }: Wallet, id: string): Promise<void> {
  const connection = store.connections.get(id)
  if (connection && connection.transport.kind !== 'walletconnect') await store.lockedWallets.put(connection)
  await store.connections.remove(id)
}

/** What a wallet reports of itself. Reports about no known connection, or of no known shape, are dropped. */
export function handleSignerEvent(wallet: Wallet, id: string, report: unknown): Promise<void> {
  const event = signerEventSchema.safeParse(report).data
  // In order: a wallet that ends the connection first says that it has no accounts.
  return wallet.lock(`events ${id}`, async () => {
    if (event?.name === 'chainChanged') await wallet.store.connections.patch(id, { chainId: event.value })
    if (event?.name === 'disconnect') await forget(wallet, id)
    if (event?.name === 'accountsChanged')
      await (event.value.length > 0 ? noteAccounts(wallet, id, event.value) : noteLocked(wallet, id))
  })
}

export async function disconnectWallet(
  wallet: Wallet,
  { connection }: { connection: string },
): Promise<void> {
  const { transport } = connectionOf(wallet, connection)
  await forget(wallet, connection)
  await wallet.store.signIns.remove(connection)
  await cancelExchange(wallet, { about: connection })
  await signerAt(wallet, transport).disconnect?.()
}

/** Has the wallet ask which accounts to share, for someone whose second owner key is in the same wallet. */
export const chooseAccounts = (wallet: Wallet, input: { connection: string }): Promise<void> =>
  withWallet(wallet, input, async ({ connection, signer, wait }) => {
    if (!signer.chooseAccounts) throw failure('unsupported', `${connection.name} has no account picker.`)
    await wait('accounts', signer.chooseAccounts)
    const value = await wait('answer', signer.accounts)
    await handleSignerEvent(wallet, connection.id, { name: 'accountsChanged', value })
  })

/** Reads a wallet's accounts at the user's wish, with whatever window or prompt that takes. */
export const checkWallet = (wallet: Wallet, input: { connection: string }): Promise<void> =>
  withWallet(wallet, input, async (session) => void (await readAccounts(wallet, session)))

async function refresh(wallet: Wallet, { id, transport }: Connection): Promise<void> {
  const { connections } = wallet.store
  const signer = signerAt(wallet, transport)
  const [accounts = [], chainId] =
    (await Promise.all([signer.accounts(), signer.chainId?.()]).catch(
      carryOn(wallet, "Reading a wallet's accounts", 'lost-contact'),
    )) ?? []
  // A wallet that is locked or not running is kept, and asked to open when it is next needed.
  if (accounts.length === 0) return void (await connections.patch(id, { status: 'disconnected' }))
  await noteAccounts(wallet, id, accounts)
  await connections.patch(id, { chainId })
}

/** A wallet that could only be asked through a window or a prompt is checked when it is next used. */
const silentAmong = (wallet: Wallet, connections: Connection[]): Connection[] =>
  connections.filter(({ transport }) => signerAt(wallet, transport).isSilent)

/** An endpoint sends no events, and a port's are lost while the worker sleeps, so a screen that offers to sign asks. */
export async function refreshWallets(wallet: Wallet): Promise<void> {
  const { connections, lockedWallets } = wallet.store
  const silent = silentAmong(wallet, [...connections.all(), ...lockedWallets.all()])
  await Promise.all(
    silent.map((connection) =>
      wallet.cache.fetch(['accounts', connection.id], 0, () => refresh(wallet, connection).then(() => true)),
    ),
  )
}

/** At the browser's start. */
export async function reconnectWallets(wallet: Wallet): Promise<void> {
  const { connections } = wallet.store
  await Promise.all(
    silentAmong(wallet, connections.all()).map(async (connection) => {
      await connections.patch(connection.id, { status: 'reconnecting' })
      await refresh(wallet, connection)
    }),
  )
}
