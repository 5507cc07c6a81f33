import { invalid } from '../../core/errors'
import { randomId } from '../../core/ids'
import type { Plan } from '../../domain/plans'
import { isAnswered } from '../../domain/requests'
import type { Row } from '../../domain/tables'
import type { Engine } from '../engine'
import { requestOwn } from '../requests/askUser'

export async function createPlan({ store }: Engine, input: Pick<Plan, 'title' | 'steps'>): Promise<string> {
  const id = randomId()
  await store.plans.put({ ...input, id, createdAt: Date.now() })
  return id
}

export const removePlan = ({ store }: Engine, { id }: { id: string }): Promise<void> => store.plans.remove(id)

/** The request for one step. There is never a second one while the first could still be paid. */
export function reviewStep(engine: Engine, { id, index }: { id: string; index: number }): Promise<string> {
  const { plans, requests, proposals } = engine.store
  return engine.locks.plan(id, async () => {
    const step = plans.get(id)?.steps[index]
    const ending = proposals.get(step?.proposal ?? '')?.status.step
    if (!step || (ending && ending !== 'failed' && ending !== 'replaced'))
      throw invalid('This step has already been proposed.')
    const open = requests
      .all()
      .find(
        (request) =>
          !isAnswered(request) &&
          request.ask.kind === 'transaction' &&
          request.ask.step?.plan === id &&
          request.ask.step.index === index,
      )
    return (
      open?.id ??
      requestOwn(engine, {
        kind: 'transaction',
        safe: step.safe,
        calls: step.calls,
        reply: 'id',
        step: { plan: id, index },
      })
    )
  })
}

export const saveDraft = ({ store }: Engine, draft: Row<'drafts'>): Promise<void> => store.drafts.put(draft)

export const removeDraft = ({ store }: Engine, { id }: { id: string }): Promise<void> =>
  store.drafts.remove(id)
