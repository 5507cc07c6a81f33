import type { ReactNode } from 'react'
import { timeAgo } from '../../core/time'
import type { Sourced } from '../../domain/backend'
import { Button } from '../kit/Button'
import { Loading, Notice } from '../kit/Notice'
import { optionsUrl } from '../shell/routes'
import { type Answer, isWorthRetrying } from './answer'

/** What the user can do about a failed answer. Where nothing would help, the error's own words have to do. */
export function WayOut({ errorKind, retry }: Pick<Answer<unknown>, 'errorKind' | 'retry'>): ReactNode {
  if (errorKind === 'no-backend')
    return (
      <a className="button quiet" href={optionsUrl('/backends')}>
        Choose a server
      </a>
    )
  return (
    isWorthRetrying(errorKind) && (
      <Button kind="quiet" onClick={retry}>
        Try again
      </Button>
    )
  )
}

/** A query's loading, error and stale states. It draws nothing while the data is good. */
export function QueryState({
  query,
  subject,
}: {
  query: Answer<Sourced<unknown>>
  subject: string
}): ReactNode {
  const { data, error, errorKind, isLoading, retry } = query
  if (isLoading) return <Loading>Loading {subject}…</Loading>
  const text = error
    ? `Could not load ${subject}. ${error}`
    : data?.problem && `${data.problem} Showing ${subject} from ${timeAgo(data.updatedAt)}.`
  return (
    text && (
      <Notice tone={error ? 'bad' : 'warn'}>
        <div className="row spread top">
          {text}
          <WayOut errorKind={errorKind} retry={retry} />
        </div>
      </Notice>
    )
  )
}
