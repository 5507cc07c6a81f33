// For a program that keeps time by itself, in place of the scheduler.
import { unique } from '../core/lists'
import { safeIdOf } from '../safe/state'
import { carryOn } from './diagnostics/log'
import type { Engine } from './engine'
import { deliverSignatures } from './requests/deliverSignature'
import { pollSafe } from './safes/pollSafe'
import { awaitedJobs, awaitedProposals, pendingTransactions } from './schedule/awaited'
import { followTransaction } from './transactions/followTransaction'

/** How long until the next look, or nothing when nobody waits. */
export function nextLookIn(engine: Engine): number | undefined {
  const delays = awaitedJobs(engine).flatMap(({ every }) => every ?? [])
  return delays.length > 0 ? Math.min(...delays) : undefined
}

/** One look at everything that is awaited. A failure is left for the next look. */
export async function look(engine: Engine): Promise<void> {
  const goOn = carryOn(engine, 'Following a transaction', 'node-unreachable', 'rate-limited')
  await Promise.all(
    pendingTransactions(engine).map((tracked) => followTransaction(engine, tracked).catch(goOn)),
  )
  await Promise.all(unique(awaitedProposals(engine).map(safeIdOf)).map((id) => pollSafe(engine, id)))
  await deliverSignatures(engine)
}
