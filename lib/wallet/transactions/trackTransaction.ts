import type { Address, Hex } from 'viem'
import { sameAddress } from '../../core/addresses'
import { finishedTransactionsKept } from '../../core/constants'
import { invalid } from '../../core/errors'
import { texts } from '../../core/texts'
import { newTracked, type Tracked } from '../../domain/signers'
import { nextTracked, type TrackingEvent } from '../../domain/tracking'
import type { Engine } from '../engine'

type Account = { chainId: number; from: Address }

const trackedOf = ({ store }: Engine, { chainId, from }: Account): Tracked[] =>
  store.transactions
    .all()
    .filter((tracked) => tracked.chainId === chainId && sameAddress(tracked.from, from))
    .sort((a, b) => b.addedAt - a.addedAt)

export async function trackTransaction(
  engine: Engine,
  input: Account & { hash: Hex; description: string; confirmations?: number },
): Promise<void> {
  const { chainId, from, hash, description, confirmations = 1 } = input
  if (!/^0x[0-9a-f]{64}$/i.test(hash)) throw invalid(texts.invalidTransactionHash)
  if (typeof description !== 'string') throw invalid(texts.noDescription)
  if (!Number.isInteger(confirmations) || confirmations < 1) throw invalid(texts.invalidConfirmations)
  const tracked = newTracked({ chainId, from, hash, description, confirmations }, engine.clock.now())
  await engine.store.transactions.change(tracked.id, (known = tracked) => known)
}

/** Of the transaction that Shards has sent in this one's place, or else its own. */
export const latestHashOf = ({ store }: Engine, { chainId, hash }: { chainId: number; hash: Hex }): Hex =>
  store.broadcasts.get(`${chainId}:${hash}`)?.successor?.hash ?? hash

export const noteTracking = (
  { store }: Engine,
  id: string,
  event: TrackingEvent,
): Promise<Tracked | undefined> => store.transactions.patch(id, (tracked) => nextTracked(tracked, event))

export async function finishTransaction(
  engine: Engine,
  tracked: Tracked,
  status: 'confirmed' | 'failed',
): Promise<void> {
  await noteTracking(engine, tracked.id, { name: 'ended', status })
  await engine.store.broadcasts.remove(tracked.id)
  // This one stays whatever its date, which a clock that was put back makes the oldest.
  const others = trackedOf(engine, tracked).filter(
    (each) => each.status !== 'pending' && each.id !== tracked.id,
  )
  for (const { id } of others.slice(finishedTransactionsKept - 1)) await engine.store.transactions.remove(id)
}

/** Hides them all. A proposal may still depend on one, so none is forgotten here. */
export async function clearTransactions(engine: Engine, account: Account): Promise<void> {
  for (const { id } of trackedOf(engine, account))
    await engine.store.transactions.patch(id, { cleared: true })
}
