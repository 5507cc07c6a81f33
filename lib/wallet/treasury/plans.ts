import { failure } from '../../core/errors'
import { randomId } from '../../core/ids'
import { toJson } from '../../core/json'
import { reject } from '../../domain/follow'
import { type Plan, standingOf } from '../../domain/plans'
import type { Removal } from '../../domain/removals'
import { isAnswered } from '../../domain/requests'
import { decodeCall } from '../../safe/decode'
import { paidIn } from '../../safe/payouts'
import type { Engine } from '../engine'
import { requestOwn } from '../requests/askUser'

/** A plan as the screens show it, without its calls. */
export type PlanView = Pick<Plan, 'id' | 'title' | 'createdAt'> & {
  /** It makes payments out of one Safe. */
  isPayout: boolean
  steps: { safe: string; calls: number; proposal?: string; standing: ReturnType<typeof standingOf> }[]
}

const isUnderWay = ({ steps }: PlanView): boolean => steps.some(({ standing }) => standing !== 'paid')

export const contentOf = (steps: Plan['steps']): string =>
  toJson(steps.map(({ safe, calls }) => [safe, calls]))

/** The same steps give the plan that is still under way, so that no payout has two live copies. */
export const createPlan = (engine: Engine, input: Pick<Plan, 'title' | 'steps'>): Promise<string> =>
  engine.locks.drafting('plans', async () => {
    const { store, clock } = engine
    const content = contentOf(input.steps)
    for (const plan of store.plans.all().filter(({ steps }) => contentOf(steps) === content))
      if (isUnderWay(await viewOf(engine, plan))) {
        await store.plans.patch(plan.id, ({ steps }) => ({
          steps: steps.map((step, index) => ({ ...step, memos: input.steps[index]?.memos ?? step.memos })),
        }))
        return plan.id
      }
    const id = randomId()
    await store.plans.put({ ...input, id, createdAt: clock.now() })
    return id
  })

/** A step that is still in review goes with it. */
export const removePlan = ({ store, clock }: Engine, { id }: { id: string }): Promise<Removal | undefined> =>
  store.commit(async (edit) => {
    for (const { id: request, ask } of edit.requests.all())
      if (ask.kind === 'transaction' && ask.step?.plan === id) reject(edit, request, clock.now())
    const row = await edit.plans.recall(id)
    edit.plans.remove(id)
    return row && { of: 'plans', row, at: clock.now() }
  })

async function viewOf({ store }: Engine, { steps, ...plan }: Plan): Promise<PlanView> {
  const views = steps.map(async ({ memos: _, ...step }) => ({
    ...step,
    calls: step.calls.length,
    standing: standingOf(step, step.proposal ? await store.proposals.find(step.proposal) : undefined),
  }))
  const [first] = steps
  const safe =
    first && steps.every((step) => step.safe === first.safe) ? store.safes.get(first.safe)?.safe : undefined
  const [call] = first?.calls ?? []
  const isPayout = Boolean(safe && call && paidIn(decodeCall(call, safe, []), safe, {}).length > 0)
  return { ...plan, isPayout, steps: await Promise.all(views) }
}

export async function readPlan(engine: Engine, { id }: { id: string }): Promise<PlanView | null> {
  const plan = await engine.store.plans.find(id)
  return plan ? viewOf(engine, plan) : null
}

export async function readOpenPlans(engine: Engine): Promise<PlanView[]> {
  const views = await Promise.all(engine.store.plans.all().map((plan) => viewOf(engine, plan)))
  return views.filter(isUnderWay)
}

/**
 * The request for one step. There is never a second one while the first could still be paid.
 * `isCheckedUnpaid` is the user's word on a step whose fate Shards cannot tell.
 */
export function reviewStep(
  engine: Engine,
  { id, index, isCheckedUnpaid = false }: { id: string; index: number; isCheckedUnpaid?: boolean },
): Promise<string> {
  const { plans, requests, proposals } = engine.store
  return engine.locks.plan(id, async () => {
    const step = (await plans.find(id))?.steps[index]
    const standing = step && standingOf(step, await proposals.find(step.proposal ?? ''))
    if (standing === 'unknown' && !isCheckedUnpaid)
      throw failure(
        'not-possible',
        "Shards cannot tell whether this step was paid. Look in the Safe's history and queue first.",
      )
    if (!step || standing === 'paid' || standing === 'under-way')
      throw failure('not-possible', 'This step has already been proposed.')
    const open = requests
      .all()
      .find(
        (request) =>
          !isAnswered(request) &&
          request.ask.kind === 'transaction' &&
          request.ask.step?.plan === id &&
          request.ask.step.index === index,
      )
    const { safe, calls, memos } = step
    return (
      open?.id ??
      requestOwn(engine, { kind: 'transaction', safe, calls, memos, reply: 'id', step: { plan: id, index } })
    )
  })
}

/** @deprecated Use `saveBatch` and `removeBatch` from './savedBatches'. */
export { removeBatch as removeDraft, saveBatch as saveDraft } from './savedBatches'
