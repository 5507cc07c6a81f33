import { second } from '../../core/constants'
import { messageOf } from '../../core/errors'
import { withDeadline } from '../../core/time'
import { type Connection, signerEventSchema } from '../../protocol/signers'
import { getAccounts, getChainId, requestPermissions } from '../../signers/actions'
import type { Wallet } from '../wallet'
import { connectionOf, isClef, signerFor } from './readySigner'

/** What a wallet reports of itself. Reports about no known connection, or of no known shape, are dropped. */
export async function handleSignerEvent({ store }: Wallet, id: string, report: unknown): Promise<void> {
  const event = signerEventSchema.safeParse(report).data
  if (!event) return
  if (event.name === 'chainChanged') await store.connections.patch(id, { chainId: event.value })
  else if (event.name === 'accountsChanged' && event.value.length > 0)
    await store.connections.patch(id, { accounts: event.value, status: 'connected' })
  else await store.connections.remove(id)
}

export async function disconnectWallet(
  wallet: Wallet,
  { connection }: { connection: string },
): Promise<void> {
  const { transport } = connectionOf(wallet, connection)
  await wallet.store.connections.remove(connection)
  await wallet.store.signIns.remove(connection)
  if (transport.kind !== 'walletconnect') return
  await wallet
    .signerOf(transport)
    .request({ method: 'disconnect' })
    .catch((error) => {
      // The phone ended the session first.
      if (!/No matching key/i.test(messageOf(error))) throw error
    })
}

/** Has the wallet ask which accounts to share, for someone whose second owner key is in the same wallet. */
export async function chooseAccounts(wallet: Wallet, { connection }: { connection: string }): Promise<void> {
  const signer = signerFor(wallet, { connection })
  await requestPermissions(signer)
  await handleSignerEvent(wallet, connection, { name: 'accountsChanged', value: await getAccounts(signer) })
}

async function reconnect(wallet: Wallet, { id, transport }: Connection): Promise<void> {
  const { connections } = wallet.store
  const signer = wallet.signerOf(transport)
  await connections.patch(id, { status: 'reconnecting' })
  try {
    const [accounts, chainId] = await withDeadline(
      Promise.all([getAccounts(signer), getChainId(signer)]),
      15 * second,
      () => new Error('No answer.'),
    )
    // A locked wallet lists no account. It is kept, and asked to open when it is next needed.
    await connections.patch(
      id,
      accounts.length > 0 ? { accounts, chainId, status: 'connected' } : { status: 'disconnected' },
    )
  } catch {
    await connections.patch(id, { status: 'disconnected' })
  }
}

/** At the browser's start. A wallet that could only be asked by opening a tab or a prompt is checked when next used. */
export async function reconnectWallets(wallet: Wallet): Promise<void> {
  const silent = wallet.store.connections
    .all()
    .filter((connection) => connection.transport.kind !== 'tab' && !isClef(connection))
  await Promise.all(silent.map((connection) => reconnect(wallet, connection)))
}
