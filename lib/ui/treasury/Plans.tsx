import type { ReactNode } from 'react'
import { timeAgo } from '../../core/time'
import type { Plan } from '../../domain/plans'
import type { Proposal } from '../../domain/proposals'
import { Section } from '../kit/Layout'
import { routes } from '../shell/routes'
import { useRows, useTable } from '../state/tables'

export const executedIn = ({ steps }: Plan, proposals: Record<string, Proposal>): number =>
  steps.filter(({ proposal = '' }) => proposals[proposal]?.status.step === 'executed').length

/** For Home. */
export function OpenPlans(): ReactNode {
  const proposals = useTable('proposals')
  const plans = useRows('plans').filter((plan) => executedIn(plan, proposals) < plan.steps.length)
  if (plans.length === 0) return null
  return (
    <Section title="Under way">
      <ul className="list">
        {plans.map((plan) => (
          <li key={plan.id}>
            <a className="item" href={`#${routes.plan(plan.id)}`}>
              <strong className="grow clip">{plan.title}</strong>
              <span className="muted">
                {executedIn(plan, proposals)} of {plan.steps.length} executed · {timeAgo(plan.createdAt)}
              </span>
            </a>
          </li>
        ))}
      </ul>
    </Section>
  )
}
