import { isCheckDue } from '../../domain/watchdog/checkpoints'
import type { Engine } from '../engine'
import { pollChain, pollSafes } from '../safes/pollSafe'
import { raiseIfOverdue } from './alarms'
import { checkSafe } from './checkSafe'

/** A check that is waiting for logs reads the Safe anew, since one bad answer may be all that it has seen. */
export async function checkAgain(engine: Engine, id: string): Promise<void> {
  if (engine.store.checkpoints.get(id)?.waitingSince !== undefined) await pollChain(engine, id)
  await checkSafe(engine, id)
  await engine.store.commit(({ checkpoints, safes }) => {
    const [checkpoint, safe] = [checkpoints.get(id), safes.get(id)]
    if (checkpoint && safe && !isCheckDue(checkpoint, safe))
      checkpoints.patch(id, { waitingSince: undefined })
  })
}

/** One round of looks at Safes that nobody is looking at. */
export async function patrol(engine: Engine, safes: readonly { id: string }[]): Promise<void> {
  await pollSafes(engine, safes)
  for (const { id } of safes.filter((safe) => engine.store.safes.get(safe.id))) {
    await checkSafe(engine, id)
    await raiseIfOverdue(engine, id)
  }
}
