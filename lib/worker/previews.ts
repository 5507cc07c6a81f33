import type { Request } from '../domain/requests'
import { carryOn } from '../wallet/diagnostics/log'
import type { Engine } from '../wallet/engine'
import { previewRequest } from '../wallet/requests/previewRequest'

let previewing: Promise<unknown> | undefined

export function startPreview(engine: Engine, request: Request): void {
  previewing = previewRequest(engine, request).catch(carryOn(engine, 'Previewing a request', 'not-possible'))
}

/** The approval window waits for this, so that it draws once, and does not ask for what is already being made. */
export async function whenPreviewed(engine: Engine): Promise<Engine> {
  // Behind the write of the request that the window was opened for.
  await engine.store.commit(() => {})
  await previewing
  return engine
}
