import { type ReactNode, useState } from 'react'
import { useRoute } from 'wouter'
import { pollingInterval } from '../../core/constants'
import { count } from '../../core/text'
import { Button } from '../kit/Button'
import { Confirm } from '../kit/Confirm'
import { Page } from '../kit/Layout'
import { Failure, Tag } from '../kit/Notice'
import { StatusTag } from '../queue/StatusTag'
import { Freshness } from '../safes/Freshness'
import { SafeLabel } from '../safes/SafeLabel'
import { NotFound } from '../shell/NotFound'
import { go, routes } from '../shell/routes'
import { leaveWithOffer } from '../state/offerToRestore'
import { useStored, useStoredRow } from '../state/stored'
import { useRow, useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { PayAgainButton } from './PayAgainButton'
import { executedIn, type PlanView } from './Plans'

function Step({
  plan,
  index,
  onReview,
}: {
  plan: PlanView
  index: number
  onReview(isCheckedUnpaid?: boolean): void
}): ReactNode {
  const step = plan.steps[index]
  const safe = useRow('safes', step?.safe)
  const proposal = useStoredRow('proposals', step?.proposal).row
  const [isAsking, setAsking] = useState(false)
  if (!safe || !step) return <li className="item muted">This step's Safe was removed.</li>
  const isUnknown = step.standing === 'unknown'
  return (
    <li className="item">
      <SafeLabel safe={safe} />
      <span className="muted">
        {count(step.calls, 'call')}
        {proposal?.payload.kind === 'transaction' && ` · nonce ${proposal.payload.transaction.nonce}`}
      </span>
      {proposal && <StatusTag proposal={proposal} safe={safe} />}
      {isUnknown && <Tag tone="warn">May be paid</Tag>}
      {isAsking && (
        <Confirm
          title="Propose this step again?"
          verb="It was not paid"
          onClose={() => setAsking(false)}
          onConfirm={async () => onReview(true)}
        >
          <p>
            Shards cannot tell whether this step was paid: its proposal is gone, or the plan came from a
            backup. Look in the Safe's history and queue first, or the same people may be paid twice.
          </p>
        </Confirm>
      )}
      {isUnknown || step.standing === 'unpaid' ? (
        <Button
          aria-label={`Review step ${index + 1}`}
          onClick={() => (isUnknown ? setAsking(true) : onReview())}
        >
          {step.proposal ? 'Propose again' : 'Review'}
        </Button>
      ) : (
        <a
          className="button quiet"
          aria-label={`Open step ${index + 1}`}
          href={`#${routes.proposal(step.proposal ?? '')}`}
        >
          Open
        </a>
      )}
    </li>
  )
}

export function PlanPage(): ReactNode {
  const id = useRoute('/plans/:id')[1]?.id ?? ''
  const { data: plan, isLoading, error } = useStored('readPlan', [{ id }], ['plans', 'proposals'])
  const safes = useRows('safes').filter(({ id }) => plan?.steps.some(({ safe }) => safe === id))
  const action = useAction()
  if (isLoading) return null
  if (error) return <Failure error={error.message} />
  if (!plan) return <NotFound title="This plan is gone" />
  const done = executedIn(plan)
  async function remove(): Promise<void> {
    const removal = await command('removePlan', { id })
    leaveWithOffer('Stopped following the plan. What is in the queue stays there.', removal, routes.plan(id))
  }
  return (
    <Page
      title={plan.title}
      actions={
        <>
          {done === plan.steps.length && plan.isPayout && safes[0] && (
            <PayAgainButton safe={safes[0]} source={{ plan: id }} />
          )}
          <Button onClick={() => action.run(remove)}>
            {done === plan.steps.length ? 'Done' : 'Stop following'}
          </Button>
        </>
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
            onReview={(isCheckedUnpaid) =>
              action.run(async () =>
                go(routes.request(await command('reviewStep', { id, index, isCheckedUnpaid }))),
              )
            }
          />
        ))}
      </ul>
    </Page>
  )
}
