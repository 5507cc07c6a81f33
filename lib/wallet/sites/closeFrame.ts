import type { Request } from '../../domain/requests'
import type { Engine } from '../engine'
import { withholdSignatures } from '../requests/withholdSignatures'
import { isConnected } from './sites'

/** Forgets the app that ran in a host tab. Its access came from the frame, and goes with it. */
export async function closeFrame(engine: Engine, { tabId }: { tabId: number }): Promise<void> {
  const { store, clock } = engine
  const { origin } = store.appFrames.get(tabId) ?? {}
  await store.commit(({ appFrames, listeners }) => {
    appFrames.remove(tabId)
    for (const listener of listeners.all()) if (listener.tabId === tabId) listeners.remove(listener.id)
  })
  const isStillHosted = store.appFrames.all().some((frame) => frame.origin === origin)
  const isCutOff = ({ asker }: Request): boolean =>
    asker.origin === origin && !(asker.via === 'app' ? isStillHosted : isConnected(engine, asker.origin))
  await store.commit((edit) => withholdSignatures(edit, isCutOff, clock.now()), { keep: true })
}
