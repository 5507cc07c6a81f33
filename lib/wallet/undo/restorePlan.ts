import { failure } from '../../core/errors'
import { unique } from '../../core/lists'
import { groupOfProposals } from '../../domain/archive'
import type { RemovalOf } from '../../domain/removals'
import type { Edit } from '../../domain/tables'
import type { Engine } from '../engine'
import { contentOf } from '../treasury/plans'

/** No step may come back as unpaid if it can have been paid while the plan was away. */
export async function restorePlan(
  { store }: Engine,
  edit: Edit,
  { row, at }: RemovalOf<'plans'>,
): Promise<void> {
  const content = contentOf(row.steps)
  const newer = (await store.plans.list()).filter(({ createdAt }) => createdAt >= row.createdAt)
  if (newer.some(({ steps }) => contentOf(steps) === content))
    throw failure(
      'not-possible',
      'The same plan was made again since. Follow that one, so that nobody is paid twice.',
    )
  const busySafes = new Set<string>()
  for (const safe of unique(row.steps.map((step) => step.safe))) {
    const proposals = await store.proposals.list({ group: groupOfProposals(safe, 'transaction') })
    if (proposals.some(({ createdAt }) => createdAt > at)) busySafes.add(safe)
  }
  edit.plans.put({
    ...row,
    steps: row.steps.map((step) =>
      !step.proposal && busySafes.has(step.safe) ? { ...step, isRestored: true } : step,
    ),
  })
}
