import type { Simulation } from '../../safe/effects'
import type { SafeTransaction } from '../../safe/transactions'
import { type Engine, safeOf } from '../engine'
import { gatherCase } from './gatherCase'
import { startGathering } from './gathering'
import { sourcesOf } from './sourcesOf'

/** The review's simulation by itself. */
export async function simulateTransaction(
  engine: Engine,
  { safe: id, transaction }: { safe: string; transaction: SafeTransaction },
): Promise<Simulation> {
  const added = safeOf(engine, id)
  const sources = { ...(await sourcesOf(engine, added, 'checks')), checkRecipients: undefined }
  const subject = { safe: added.safe, payload: { kind: 'transaction', transaction } } as const
  const { simulation } = await gatherCase(await startGathering(sources), subject)
  return simulation ?? { outcome: 'fails', reason: 'its nonce has been used' }
}
