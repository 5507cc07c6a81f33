import { failure } from '../../core/errors'
import { answer, reject } from '../../domain/follow'
import type { Request } from '../../domain/requests'
import type { Edit } from '../../domain/tables'
import { withholdSignatures } from './withholdSignatures'

/** Answers every request to a Safe that is being removed. */
export function abandonRequests(edit: Edit, safe: string, now: number): void {
  const isForSafe = ({ ask }: Request): boolean => 'safe' in ask && ask.safe === safe
  withholdSignatures(edit, isForSafe, now)
  const ids = edit.requests
    .all()
    .filter(isForSafe)
    .map(({ id }) => id)
  for (const id of ids) reject(edit, id, now)
  // Co-owners or a wallet may hold what is left, so "rejected" could be false.
  const error = failure(
    'lost-contact',
    "The Safe was removed from Shards while this transaction waited. It may still be executed, so look in the Safe's queue before you try again.",
  )
  for (const id of ids) answer(edit, id, { error }, now)
}
