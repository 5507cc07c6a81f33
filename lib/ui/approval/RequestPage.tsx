import type { ReactNode } from 'react'
import { useEffect } from 'react'
import { Redirect } from 'wouter'
import { isAnswered, proposalOfRequest } from '../../domain/requests'
import { NotFound } from '../shell/NotFound'
import { routes } from '../shell/routes'
import { useRow } from '../state/tables'
import { RequestView } from './RequestView'

/** To the page that made the draft. A tab that was opened for it has none. */
function Back(): ReactNode {
  const hasPast = history.length > 1
  useEffect(() => {
    if (!hasPast) return
    // Replaced first, so that Forward does not lead to a page that only goes back.
    history.replaceState(null, '', `#${routes.home}`)
    history.back()
  }, [hasPast])
  return !hasPast && <Redirect replace to={routes.home} />
}

/** A request of the user's own, reviewed in the full tab. Once signed it is a proposal, with a route that lasts. */
export function RequestPage({ id }: { id: string }): ReactNode {
  const request = useRow('requests', id)
  if (!request) return <NotFound title="This draft is gone" />
  const proposal = proposalOfRequest(request)
  const plan = request.ask.kind === 'transaction' ? request.ask.step?.plan : undefined
  if (isAnswered(request) && plan) return <Redirect replace to={routes.plan(plan)} />
  if (isAnswered(request)) return proposal ? <Redirect replace to={routes.proposal(proposal)} /> : <Back />
  return (
    <div className="sheet-page">
      <RequestView request={request} />
    </div>
  )
}
