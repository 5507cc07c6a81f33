import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'
import { rejectRequests } from './rejectRequests'

/**
 * Once its asker has `gone`, nobody is left to hear a request's answer, so the user need not be asked. That may be before
 * the request is even stored. Returns the function that ends the watch.
 */
export function rejectIfAbandoned(engine: Engine, id: string, gone: AbortSignal): () => void {
  function check(): void {
    if (gone.aborted && engine.store.requests.get(id)?.state.step === 'review')
      rejectRequests(engine, { ids: [id] }).catch(
        carryOn(engine, 'closing the request of a page that has gone'),
      )
  }

  const unsubscribe = engine.store.subscribe(
    (change) => change.table === 'requests' && change.id === id && !change.previous && check(),
  )
  gone.addEventListener('abort', check)
  check()
  return () => {
    unsubscribe()
    gone.removeEventListener('abort', check)
  }
}
