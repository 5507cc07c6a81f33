import { includesAddress } from '../../core/addresses'
import { CodedError, codeOf, codes, invalid } from '../../core/errors'
import { texts } from '../../core/texts'
import type { SignerRef } from '../../protocol/requests'
import type { Connection } from '../../protocol/signers'
import { getAccounts, getChainId, requestAccounts, switchChain } from '../../signers/actions'
import type { Signer } from '../../signers/signer'
import { chainOf, settingsOf, type Wallet } from '../wallet'

export function connectionOf({ store }: Wallet, id: string): Connection {
  const connection = store.connections.get(id)
  if (!connection) throw invalid(texts.connectorNotFound)
  return connection
}

export const signerFor = (wallet: Wallet, { connection }: Pick<SignerRef, 'connection'>): Signer =>
  wallet.signerOf(connectionOf(wallet, connection).transport)

export const isClef = ({ transport }: Pick<Connection, 'transport'>): boolean =>
  transport.kind === 'rpc' && transport.isClef === true

export async function switchNetwork(
  wallet: Wallet,
  { connection, chainId }: { connection: string; chainId: number },
): Promise<void> {
  const { connections } = wallet.store
  const chain = chainOf(wallet, chainId)
  try {
    await switchChain(signerFor(wallet, { connection }), chain)
  } catch (error) {
    if (codeOf(error) === codes.unsupportedMethod) await connections.patch(connection, { canSwitch: false })
    throw error
  }
  await connections.patch(connection, { chainId, canSwitch: true })
}

/** Checks with the wallet itself that it offers the account, and brings it to the chain. */
export async function readySigner(
  wallet: Wallet,
  ref: SignerRef,
  { chainId, purpose }: { chainId: number; purpose: 'sign' | 'send' },
): Promise<Signer> {
  const connection = connectionOf(wallet, ref.connection)
  const signer = signerFor(wallet, ref)
  if (settingsOf(wallet).signIn !== 'off' && connection.verified !== connection.accounts[0])
    throw invalid('Verify your account first.')
  // Clef would ask its user about each of these questions, and refuses another chain's transaction by itself.
  if (isClef(connection)) return signer

  const [offered, current] = await Promise.all([getAccounts(signer), getChainId(signer)])
  // A locked wallet lists no account until it is asked to open.
  const accounts = offered.length > 0 ? offered : await requestAccounts(signer)
  await wallet.store.connections.patch(connection.id, { accounts, chainId: current, status: 'connected' })
  if (!includesAddress(accounts, ref.account))
    throw invalid(`${connection.name} no longer offers ${ref.account}. Select that account in the wallet.`)
  if (current !== chainId)
    await switchNetwork(wallet, { connection: connection.id, chainId }).catch((error) => {
      if (codeOf(error) !== codes.unsupportedMethod) throw error
      // A signature names its own chain, so a wallet that cannot switch may still give one.
      if (purpose === 'send')
        throw new CodedError(
          codes.unsupportedMethod,
          `${texts.cannotSwitch} Switch it to ${chainOf(wallet, chainId).name} yourself.`,
        )
    })
  return signer
}
