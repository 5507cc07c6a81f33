import { type Address, type Hex, zeroAddress } from 'viem'
import { delegateTypedData } from '../../backends/delegates'
import { hasStatus } from '../../backends/http'
import { usesServer } from '../../core/chains'
import { failure } from '../../core/errors'
import { invalidAt } from '../../core/fields'
import type { Sourced } from '../../domain/backend'
import { type Delegate, longestLabel, proposersAmong, removersOf } from '../../domain/delegates'
import type { SignerRef } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { fromWallet } from '../../safe/signatures'
import { typedDataHashes } from '../../safe/typedData'
import { chainOf, type Engine, safeOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'
import { prepareSigner, withWallet } from '../signers/readySigner'
import { askServers } from './backendsOf'
import { outdateQuery, type Query, runQuery } from './queries'

const listOf = ({ id }: AddedSafe): Query<'delegates'> => ({ name: 'delegates', input: { safe: id } })

/** Asks the server anew, since an owner may have changed the list a moment ago. */
export async function refreshDelegates(
  engine: Engine,
  { safe }: { safe: string },
): Promise<Sourced<Delegate[]>> {
  const query = listOf(safeOf(engine, safe))
  outdateQuery(engine, query)
  return runQuery(engine, query)
}

/** So that no wallet is asked for a proposal that the server would refuse. */
export async function assertDelegate(engine: Engine, safe: AddedSafe, account: Address): Promise<void> {
  const chain = chainOf(engine, safe.chainId)
  const { data } = await refreshDelegates(engine, { safe: safe.id })
  if (!proposersAmong(data, chain).includes(account))
    throw failure(
      'not-possible',
      `${account} is not a delegate of this Safe. An owner can make it one under Settings.`,
    )
}

function signChange(
  engine: Engine,
  { id, chainId }: AddedSafe,
  delegate: Address,
  { connection, account }: SignerRef,
): Promise<Hex> {
  const chain = chainOf(engine, chainId)
  if (!usesServer(chain))
    throw failure('no-backend', `Delegates are kept by a server, and none is in use for ${chain.name}.`)
  return withWallet(engine, { connection, about: `delegates ${id}` }, async (session) => {
    await prepareSigner(engine, session, account, { chainId, purpose: 'sign' })
    const typedData = delegateTypedData(chainId, delegate, engine.clock.now())
    const reply = await session.wait('signature', () =>
      session.signer.signTypedData(account, typedData, { chainId }),
    )
    const { data } = await fromWallet(typedDataHashes(typedData).hash, reply, account)
    // The wallet may answer after the user has cancelled, and then this throws.
    return session.wait('answer', async () => data)
  })
}

/** An owner lets an account propose for this one Safe. */
export async function addDelegate(
  engine: Engine,
  input: { safe: string; delegate: Address; label: string; signer: SignerRef },
): Promise<void> {
  const { delegate, signer } = input
  const label = input.label.trim()
  if (!label || Array.from(label).length > longestLabel)
    throw invalidAt('label', `Give it a label of 1 to ${longestLabel} characters.`)
  const safe = await refreshSafe(engine, input.safe)
  if (!safe.state.owners.includes(signer.account))
    throw failure('not-possible', `${signer.account} is not an owner of this Safe.`)
  if (safe.state.owners.includes(delegate))
    throw invalidAt('delegate', 'This is an owner, who can propose already.')
  if (delegate === safe.safe || delegate === zeroAddress)
    throw invalidAt('delegate', 'A delegate signs with a wallet, and this address has none.')
  const signature = await signChange(engine, safe, delegate, signer)
  await askServers(engine, safe.chainId, (backend) =>
    backend.addDelegate?.({ delegate, delegator: signer.account, safe: safe.safe, label }, signature),
  )
  outdateQuery(engine, listOf(safe))
}

/** What the delegate has proposed stays in the queue. */
export async function removeDelegate(
  engine: Engine,
  { safe: id, entry, signer }: { safe: string; entry: Delegate; signer: SignerRef },
): Promise<void> {
  const safe = safeOf(engine, id)
  if (!removersOf(entry).includes(signer.account))
    throw failure(
      'not-possible',
      `Only ${entry.delegator}, who added this delegate, or the delegate itself can remove it.`,
    )
  const signature = await signChange(engine, safe, entry.delegate, signer)
  try {
    await askServers(engine, safe.chainId, (backend) => backend.removeDelegate?.(entry, signature))
  } catch (cause) {
    // A server that is too old for the route answers the same, so this is no proof that the delegate is gone.
    if (!hasStatus(cause, 404)) throw cause
    throw failure('backend-refused', 'The server found no such delegate to remove. It may be gone already.', {
      cause,
    })
  } finally {
    outdateQuery(engine, listOf(safe))
  }
}
