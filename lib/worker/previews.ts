import type { Request } from '../domain/requests'
import { carryOn } from '../wallet/diagnostics/log'
import type { Engine } from '../wallet/engine'
import { previewRequest } from '../wallet/requests/previewRequest'

let previewing: Promise<unknown> | undefined

export function startPreview(engine: Engine, request: Request): void {
  previewing = previewRequest(engine, request).catch(carryOn(engine, 'Previewing a request', 'not-possible'))
}

/** The approval window may be up before its request is stored, and then its draft. Each of those is one commit. */
export async function whenDrafted(engine: Engine): Promise<Engine> {
  await engine.store.commit(() => {})
  await engine.store.commit(() => {})
  return engine
}

/** That window's questions wait for the preview, which answers the first of them and would be slowed by the rest. */
export const whenPreviewed = (): Promise<unknown> | undefined => previewing
