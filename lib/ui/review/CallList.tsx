import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import type { Review, ShownCall } from '../../domain/review/review'
import { Button } from '../kit/Button'
import { Tag } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'
import { AbiLookUp } from './AbiLookUp'
import { FieldList } from './FieldList'

const shownAtFirst = 25

/** `within` is the source of the reading around it, which is not named twice. */
type Place = { chainId: number; within?: string }

/** The particulars of one call, below its sentence. */
function CallDetails({ chainId, call, within }: Place & { call: ShownCall }): ReactNode {
  const { fields, calls, reading, source, unverified } = call
  const credit = source !== 'Shards' && source !== within && <p className="small muted">Read by {source}.</p>
  // Whoever wrote an ABI chose its labels, so they stand apart from the contract's, under their source.
  const own = reading === 'named' ? fields.slice(0, 1) : fields
  return (
    <div className="stack">
      {reading === 'raw' && fields.length > 0 && (
        <p>
          <Tag tone="warn">Unknown function</Tag>
        </p>
      )}
      <FieldList chainId={chainId} fields={own} />
      {reading === 'named' && credit}
      {own.length < fields.length && (
        <div className="step">
          <FieldList chainId={chainId} fields={fields.slice(1)} />
        </div>
      )}
      <CallList chainId={chainId} calls={calls} within={source} />
      {reading !== 'named' && credit}
      {unverified && <AbiLookUp chainId={chainId} address={unverified} />}
    </div>
  )
}

function CallList({ chainId, calls, within }: Place & { calls: ShownCall[] }): ReactNode {
  const [most, setMost] = useState(shownAtFirst)
  return (
    <>
      {calls.slice(0, most).map((call, index) => (
        <div key={index} className="step stack">
          <strong className="break">
            {calls.length > 1 && `${index + 1}. `}
            <Sentence>{call.text}</Sentence>
          </strong>
          <CallDetails chainId={chainId} call={call} within={within} />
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
