import type { Engine } from '../engine'
import { withholdSignatures } from '../requests/withholdSignatures'
import { isConnected } from './sites'

/** Forgets the app that ran in a host tab. Its access came from the frame, and goes with it. */
export async function closeFrame(engine: Engine, { tabId }: { tabId: number }): Promise<void> {
  const { appFrames, listeners } = engine.store
  const { origin } = appFrames.get(tabId) ?? {}
  await appFrames.remove(tabId)
  for (const listener of listeners.all()) if (listener.tabId === tabId) await listeners.remove(listener.id)
  const isStillHosted = appFrames.all().some((frame) => frame.origin === origin)
  await withholdSignatures(
    engine,
    ({ asker }) =>
      asker.origin === origin && !(asker.via === 'app' ? isStillHosted : isConnected(engine, asker.origin)),
  )
}
