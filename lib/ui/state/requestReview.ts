import type { AddedSafe } from '../../domain/safes'
import type { Method } from '../../safe/methods'
import type { Memo } from '../../safe/payouts'
import type { Call } from '../../safe/transactions'
import { go, routes } from '../shell/routes'
import { command } from './worker'

const lastDraftKey = 'lastDraft'

/** Every screen that makes a transaction ends here, and so in the one review. Returns the request's id. */
export async function requestReview(
  safe: AddedSafe,
  calls: Call[],
  nonce?: bigint,
  methods?: Method[],
  memos?: Memo[],
): Promise<string> {
  const replaces = sessionStorage.getItem(lastDraftKey) ?? undefined
  const id = await command('requestTransaction', { safe: safe.id, calls, nonce, methods, memos, replaces })
  sessionStorage.setItem(lastDraftKey, id)
  go(routes.request(id))
  return id
}
