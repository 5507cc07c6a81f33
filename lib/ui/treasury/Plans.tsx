import type { ReactNode } from 'react'
import { timeAgo } from '../../core/time'
import { Section } from '../kit/Layout'
import { Failure } from '../kit/Notice'
import { RehearsalTag } from '../rehearsal/RehearsalTag'
import { routes } from '../shell/routes'
import { useStored } from '../state/stored'
import type { ResultOf } from '../state/worker'

export type PlanView = ResultOf<'readOpenPlans'>[number]

export const executedIn = ({ steps }: PlanView): number =>
  steps.filter(({ standing }) => standing === 'paid').length

/** For Home. */
export function OpenPlans(): ReactNode {
  const { data: plans = [], error } = useStored('readOpenPlans', [], ['plans', 'proposals'])
  if (error) return <Failure error={error.message} />
  if (plans.length === 0) return null
  return (
    <Section title="Under way">
      <ul className="list">
        {plans.map((plan) => (
          <li key={plan.id}>
            <a className="item" href={`#${routes.plan(plan.id)}`}>
              <strong className="grow break">
                {plan.title} <RehearsalTag safe={plan.steps[0]?.safe} />
              </strong>
              <span className="muted">
                {executedIn(plan)} of {plan.steps.length} executed · {timeAgo(plan.createdAt)}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </Section>
  )
}
