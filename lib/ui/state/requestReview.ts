import type { AddedSafe } from '../../domain/safes'
import type { Call } from '../../safe/transactions'
import { go, routes } from '../shell/routes'
import { command } from './worker'

/** Every screen that makes a transaction ends here, and so in the one review. Returns the request's id. */
export async function requestReview(safe: AddedSafe, calls: Call[], nonce?: bigint): Promise<string> {
  const id = await command('requestTransaction', { safe: safe.id, calls, nonce })
  go(routes.request(id))
  return id
}
