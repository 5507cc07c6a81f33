import { type Answer, answer } from '../../domain/follow'
import { isAnswered, proposalOfRequest, type Request } from '../../domain/requests'
import type { Engine } from '../engine'

/** A request is answered once: a later answer changes nothing. */
export const answerRequest = (
  { store, clock }: Engine,
  id: string,
  given: Answer,
  onlyIf: (request: Request) => boolean = () => true,
): Promise<void> =>
  store.commit((edit) => {
    const request = edit.requests.get(id)
    if (request && onlyIf(request)) answer(edit, id, given, clock.now())
  })

/** The unanswered requests that wait on a proposal. */
export const requestsFor = ({ store }: Engine, proposal: string): Request[] =>
  store.requests.all().filter((request) => !isAnswered(request) && proposalOfRequest(request) === proposal)
