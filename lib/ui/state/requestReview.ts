import type { AddedSafe } from '../../protocol/safes'
import type { Call } from '../../safe/transactions'
import { go, routes } from '../shell/routes'
import { command } from './worker'

/** Every screen that makes a transaction ends here, and so in the one review. */
export async function requestReview(safe: AddedSafe, calls: Call[], nonce?: bigint): Promise<void> {
  go(routes.request(await command('requestTransaction', { safe: safe.id, calls, nonce })))
}
