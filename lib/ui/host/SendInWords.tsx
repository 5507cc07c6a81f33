import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { createMutex } from '../../core/locks'
import { reveal } from '../../core/text'
import type { ShownCall } from '../../domain/review/review'
import type { AddedSafe } from '../../domain/safes'
import { Sentence } from '../kit/Sentence'
import { keepAcrossRevisions } from '../state/answer'
import { queryClient } from '../state/queryClient'
import { command, type ResultOf } from '../state/worker'
import { type Exchange, errorOf } from './exchangeLog'

type Explanation = ResultOf<'explainSend'>

const inTurn = createMutex()
const mostCalls = 10

function CallLines({ calls }: { calls: ShownCall[] }): ReactNode {
  return (
    <ol className="call-lines">
      {calls.slice(0, mostCalls).map((call, index) => (
        <li key={index}>
          <Sentence>{call.text}</Sentence>
          {call.calls.length > 0 && <CallLines calls={call.calls} />}
        </li>
      ))}
      {calls.length > mostCalls && <li className="muted">And {calls.length - mostCalls} more</li>}
    </ol>
  )
}

function Verdict({ outcome, reason }: NonNullable<Explanation['verdict']>): ReactNode {
  if (outcome === 'fails') return <p className="bad">In a simulation it fails: {reason}</p>
  return (
    <p className="muted">
      {outcome === 'unknown' ? `Not simulated. ${reason}` : 'In a simulation it succeeds.'}
    </p>
  )
}

/** Rows are simulated one at a time, and only while the inspector shows them. */
export function SendInWords({ exchange, safe }: { exchange: Exchange; safe: AddedSafe }): ReactNode {
  const { id, origin, at, method = '', params = 'null', reply } = exchange
  const isAnswered = reply?.success === true
  const queryKey = ['send', id, isAnswered]
  const ask = (): Promise<Explanation> =>
    command('explainSend', { safe: safe.id, origin, at, method, params, isAnswered })
  const { data, error } = useQuery(
    {
      queryKey,
      queryFn: ({ signal }) => inTurn(async () => (signal.aborted ? null : ask())),
      placeholderData: keepAcrossRevisions(queryKey)<Explanation | null>,
    },
    queryClient,
  )
  // Parameters that cannot be read were refused in the same words.
  if (error) return error.message !== errorOf(exchange) && <p className="muted">{reveal(error.message)}</p>
  if (!data) return <p className="muted">Reading the calls…</p>
  const lines = data.calls.length > 1 ? data.calls : (data.calls[0]?.calls ?? [])
  return (
    <>
      <p>
        <Sentence>{data.headline}</Sentence>
      </p>
      {lines.length > 0 && <CallLines calls={lines} />}
      {data.verdict && <Verdict {...data.verdict} />}
    </>
  )
}
