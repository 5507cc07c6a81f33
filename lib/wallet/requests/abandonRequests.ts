import { failure } from '../../core/errors'
import { proposalOfRequest, type Request } from '../../domain/requests'
import type { Engine } from '../engine'
import { answerRequest } from './answerRequest'
import { rejectRequests } from './rejectRequests'
import { withholdSignatures } from './withholdSignatures'

/** Answers every request to a Safe that is about to be removed. */
export async function abandonRequests(engine: Engine, { safe }: { safe: string }): Promise<void> {
  const { requests } = engine.store
  const isForSafe = ({ ask }: Request): boolean => 'safe' in ask && ask.safe === safe
  await withholdSignatures(engine, isForSafe)
  await rejectRequests(engine, {
    ids: requests
      .all()
      .filter(isForSafe)
      .map(({ id }) => id),
  })
  // Co-owners or a wallet may hold what is left, so "rejected" could be false.
  const error = failure(
    'lost-contact',
    "The Safe was removed from Shards while this transaction waited. It may still be executed, so look in the Safe's queue before you try again.",
  )
  for (const request of requests.all())
    if (isForSafe(request) && proposalOfRequest(request)) await answerRequest(engine, request.id, { error })
}
