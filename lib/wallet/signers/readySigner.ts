import type { Address } from 'viem'
import { includesAddress } from '../../core/addresses'
import { failure, isKind } from '../../core/errors'
import { texts } from '../../core/texts'
import { rehearsedBy } from '../../domain/rehearsal'
import type { SignerRef } from '../../domain/requests'
import type { Connection } from '../../domain/signers'
import type { Signer } from '../../signers/signer'
import { chainOf, type Engine, isRehearsal, settingsOf } from '../engine'
import { assertNoFork, assertSameChain } from './assertSameChain'
import { exchange, signerAt } from './exchange'
import { assertRightKind, rehearsalConnection, rehearsalSigner } from './rehearsalSigner'
import type { Session } from './session'

type Need = { chainId: number; purpose: 'sign' | 'send' }

export function connectionOf(engine: Engine, id: string): Connection {
  const { store } = engine
  const rehearsed = rehearsedBy({ connection: id })
  if (rehearsed) return rehearsalConnection(engine, rehearsed)
  const connection = store.connections.get(id) ?? store.lockedWallets.get(id)
  if (!connection) throw failure('wallet-missing', texts.connectorNotFound)
  return connection
}

export function signerFor(engine: Engine, ref: Pick<SignerRef, 'connection'>): Signer {
  const { transport } = connectionOf(engine, ref.connection)
  const rehearsed = rehearsedBy(ref)
  return rehearsed ? rehearsalSigner(engine, rehearsed) : signerAt(engine, transport)
}

/** @deprecated Ask the `Signer` what it can do. */
export const isClef = ({ transport }: Pick<Connection, 'transport'>): boolean =>
  transport.kind === 'rpc' && transport.isClef === true

export async function withWallet<T>(
  engine: Engine,
  { connection: id, about = id }: { connection: string; about?: string },
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const connection = connectionOf(engine, id)
  const { name, transport } = connection
  return exchange(engine, { about, name, via: transport.kind }, (dialogue) =>
    work({ ...dialogue, connection, signer: signerFor(engine, { connection: id }) }),
  )
}

/** Takes the accounts that a wallet shows. One that was locked is connected again. */
export async function noteAccounts({ store }: Engine, id: string, accounts: Address[]): Promise<void> {
  const locked = store.lockedWallets.get(id)
  await store.connections.change(id, (known = locked) => known && { ...known, accounts, status: 'connected' })
  await store.lockedWallets.remove(id)
}

/** Reads the wallet's accounts, and has it unlock if it shows none. */
export async function readAccounts(
  engine: Engine,
  { connection, signer, wait }: Session,
): Promise<Address[]> {
  const offered = await wait('answer', signer.accounts)
  const accounts = offered.length > 0 ? offered : await wait('unlock', signer.connect)
  await noteAccounts(engine, connection.id, accounts)
  return accounts
}

export async function bringToChain(
  engine: Engine,
  { connection: { id }, signer: { switchChain }, wait }: Session,
  chainId: number,
): Promise<void> {
  const { connections } = engine.store
  const chain = chainOf(engine, chainId)
  assertRightKind(engine, { id }, chainId)
  try {
    if (!switchChain) throw failure('unsupported', texts.cannotSwitch)
    await wait('network', () => switchChain(chain))
  } catch (error) {
    if (isKind(error, 'unsupported')) await connections.patch(id, { canSwitch: false })
    throw error
  }
  await connections.patch(id, { chainId, canSwitch: true })
}

export const switchNetwork = (
  engine: Engine,
  input: { connection: string; chainId: number },
): Promise<void> => withWallet(engine, input, (session) => bringToChain(engine, session, input.chainId))

/** Checks with the wallet itself that it offers the account, brings it to the chain, and compares that with the node's. */
export async function prepareSigner(
  engine: Engine,
  session: Session,
  account: Address,
  { chainId, purpose }: Need,
): Promise<void> {
  const { connection, signer, wait } = session
  assertRightKind(engine, connection, chainId)
  if (isRehearsal(engine, chainId)) return
  if (settingsOf(engine).signIn !== 'off' && connection.verified !== connection.accounts[0])
    throw failure('not-possible', 'Verify your account first.')
  if (connection.transport.kind === 'device') return assertNoFork(engine, chainId)
  // A wallet that is on no chain signs for whichever account and chain a call names.
  if (!signer.chainId) return

  if (!includesAddress(await readAccounts(engine, session), account))
    throw failure(
      'wallet-mismatch',
      `${connection.name} no longer offers ${account}. Select that account in the wallet.`,
    )
  const current = await wait('answer', signer.chainId)
  await engine.store.connections.patch(connection.id, { chainId: current })
  try {
    if (current !== chainId) await bringToChain(engine, session, chainId)
  } catch (cause) {
    if (!isKind(cause, 'unsupported')) throw cause
    // A signature names its own chain, so a wallet that cannot switch may still give one.
    if (purpose === 'sign')
      return assertSameChain(engine, { ...session, signer: { ...signer, block: undefined } }, chainId)
    const advice = `Switch it to ${chainOf(engine, chainId).name} yourself.`
    throw failure('unsupported', `${texts.cannotSwitch} ${advice}`, { cause })
  }
  await assertSameChain(engine, session, chainId)
}

/** @deprecated Use `prepareSigner` inside `withWallet`, so that the exchange covers the call that follows. */
export const readySigner = (engine: Engine, ref: SignerRef, need: Need): Promise<Signer> =>
  withWallet(engine, ref, (session) =>
    prepareSigner(engine, session, ref.account, need).then(() => session.signer),
  )
