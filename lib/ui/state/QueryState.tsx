import type { ReactNode } from 'react'
import { timeAgo } from '../../core/time'
import type { Sourced } from '../../domain/backend'
import { Button } from '../kit/Button'
import { Loading, Notice } from '../kit/Notice'
import type { Answer } from './answer'

/** A query's loading, error and stale states. It draws nothing while the data is good. */
export function QueryState({
  query,
  subject,
}: {
  query: Answer<Sourced<unknown>>
  subject: string
}): ReactNode {
  const { data, error, isLoading, retry } = query
  if (isLoading) return <Loading>Loading {subject}…</Loading>
  const text = error
    ? `Could not load ${subject}. ${error}`
    : data?.problem && `${data.problem} Showing ${subject} from ${timeAgo(data.updatedAt)}.`
  return (
    text && (
      <Notice tone={error ? 'bad' : 'warn'}>
        <div className="row spread top">
          {text}
          <Button kind="quiet" onClick={retry}>
            Try again
          </Button>
        </div>
      </Notice>
    )
  )
}
