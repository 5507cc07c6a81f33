import type { ReactNode } from 'react'
import { useRoute } from 'wouter'
import { pollingInterval } from '../../core/constants'
import { count } from '../../core/text'
import type { Plan } from '../../domain/plans'
import { Button } from '../kit/Button'
import { Page } from '../kit/Layout'
import { Failure } from '../kit/Notice'
import { StatusTag } from '../queue/ProposalRow'
import { Freshness } from '../safes/Freshness'
import { SafeLabel } from '../safes/SafeLabel'
import { NotFound } from '../shell/NotFound'
import { go, routes } from '../shell/routes'
import { useRow, useRows, useTable } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { executedIn } from './Plans'

function Step({ plan, index, onReview }: { plan: Plan; index: number; onReview(): void }): ReactNode {
  const step = plan.steps[index]
  const safe = useRow('safes', step?.safe)
  const proposal = useRow('proposals', step?.proposal)
  if (!safe || !step) return <li className="item muted">This step's Safe was removed.</li>
  const needsProposing = !proposal || proposal.status.step === 'failed' || proposal.status.step === 'replaced'
  return (
    <li className="item">
      <SafeLabel safe={safe} />
      <span className="muted">
        {count(step.calls.length, 'call')}
        {proposal?.payload.kind === 'transaction' && ` · nonce ${proposal.payload.transaction.nonce}`}
      </span>
      {proposal && <StatusTag proposal={proposal} safe={safe} />}
      {needsProposing ? (
        <Button aria-label={`Review step ${index + 1}`} onClick={onReview}>
          {step.proposal ? 'Propose again' : 'Review'}
        </Button>
      ) : (
        <a
          className="button quiet"
          aria-label={`Open step ${index + 1}`}
          href={`#${routes.proposal(proposal.id)}`}
        >
          Open
        </a>
      )}
    </li>
  )
}

export function PlanPage(): ReactNode {
  const plan = useRow('plans', useRoute('/plans/:id')[1]?.id)
  const proposals = useTable('proposals')
  const safes = useRows('safes').filter(({ id }) => plan?.steps.some(({ safe }) => safe === id))
  const action = useAction()
  if (!plan) return <NotFound title="This plan is gone" />
  const done = executedIn(plan, proposals)
  return (
    <Page
      title={plan.title}
      actions={
        <Button onClick={() => action.run(() => command('removePlan', plan).then(() => go(routes.home)))}>
          {done === plan.steps.length ? 'Done' : 'Stop following'}
        </Button>
      }
    >
      {safes.map((safe) => (
        <Freshness key={safe.id} safe={safe} every={pollingInterval * safes.length} />
      ))}
      <label className="stack">
        {done} of {plan.steps.length} executed
        <progress value={done} max={plan.steps.length} />
      </label>
      <Failure error={action.error} />
      <ul className="list">
        {[...plan.steps.keys()].map((index) => (
          <Step
            key={index}
            plan={plan}
            index={index}
            onReview={() =>
              action.run(async () => go(routes.request(await command('reviewStep', { id: plan.id, index }))))
            }
          />
        ))}
      </ul>
    </Page>
  )
}
