import { needsWindow } from '../domain/requests'
import { carryOn } from '../wallet/diagnostics/log'
import type { Engine } from '../wallet/engine'
import { previewRequest } from '../wallet/requests/previewRequest'

let previewing: Promise<unknown> | undefined

/** Previews each request that will open the window. A rule sees it before it is stored, so the two take their time together. */
export function previewFirstRequests(engine: Engine): void {
  engine.store.addRule(({ requests }) => {
    const [first, ...others] = requests.all().filter(needsWindow)
    if (first?.state.step === 'review' && others.length === 0 && !engine.store.requests.get(first.id))
      previewing = previewRequest(engine, first).catch(
        carryOn(engine, 'Previewing a request', 'not-possible'),
      )
  })
}

/** The approval window waits for this, so that it draws once, and does not ask for what is already being made. */
export async function whenPreviewed(engine: Engine): Promise<Engine> {
  // Behind the write of the request that the window was opened for.
  await engine.store.commit(() => {})
  await previewing
  return engine
}
