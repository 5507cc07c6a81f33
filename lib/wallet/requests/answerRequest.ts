import { type ErrorData, toErrorReport } from '../../core/errors'
import { isAnswered, proposalOfRequest, type Request } from '../../domain/requests'
import type { Engine } from '../engine'

/** A request is answered once: a later answer changes nothing. */
export async function answerRequest(
  { store }: Engine,
  id: string,
  answer: { result?: string } | { error: Error | ErrorData },
  onlyIf: (request: Request) => boolean = () => true,
): Promise<void> {
  await store.requests.patch(id, (request) => {
    if (isAnswered(request) || !onlyIf(request)) return undefined
    const common = { proposal: proposalOfRequest(request), at: Date.now() }
    const state: Request['state'] =
      'error' in answer
        ? { step: 'failed', error: toErrorReport(answer.error), ...common }
        : { step: 'done', result: answer.result, ...common }
    return { state }
  })
}

/** The unanswered requests that wait on a proposal. */
export const requestsFor = ({ store }: Engine, proposal: string): Request[] =>
  store.requests.all().filter((request) => !isAnswered(request) && proposalOfRequest(request) === proposal)
