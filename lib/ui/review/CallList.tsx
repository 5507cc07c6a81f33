import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import type { Review, ShownCall } from '../../domain/review/review'
import { Button } from '../kit/Button'
import { Sentence } from '../kit/Sentence'
import { FieldList } from './FieldList'
import { UnknownCall } from './UnknownCall'

const shownAtFirst = 25

/** The particulars of one call, below its sentence. */
function CallDetails({ chainId, call }: { chainId: number; call: ShownCall }): ReactNode {
  const { fields, calls, unread, source } = call
  return (
    <div className="stack">
      <FieldList chainId={chainId} fields={unread ? fields.filter(({ type }) => type !== 'bytes') : fields} />
      {unread && <UnknownCall chainId={chainId} call={unread} />}
      <CallList chainId={chainId} calls={calls} />
      {source !== 'Shards' && <p className="small muted">Read by {source}.</p>}
    </div>
  )
}

function CallList({ chainId, calls }: { chainId: number; calls: ShownCall[] }): ReactNode {
  const [most, setMost] = useState(shownAtFirst)
  return (
    <>
      {calls.slice(0, most).map((call, index) => (
        <div key={index} className="step stack">
          <strong className="break">
            {calls.length > 1 && `${index + 1}. `}
            <Sentence>{call.text}</Sentence>
          </strong>
          <CallDetails chainId={chainId} call={call} />
        </div>
      ))}
      {calls.length > most && (
        <Button onClick={() => setMost(most * 4)}>Show more of the {count(calls.length, 'call')}</Button>
      )}
    </>
  )
}

/** A lone call's sentence is the headline, and is not said twice. */
export function Calls({
  chainId,
  review: { headline, calls },
}: {
  chainId: number
  review: Review
}): ReactNode {
  const [only, other] = calls
  return only?.text === headline && !other ? (
    <CallDetails chainId={chainId} call={only} />
  ) : (
    <CallList chainId={chainId} calls={calls} />
  )
}
