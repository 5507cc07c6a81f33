import { type ReactNode, useState } from 'react'
import { count } from '../../core/text'
import type { PaymentTable, Review, ShownCall } from '../../domain/review/review'
import type { Risk } from '../../safe/risks/risk'
import { Button } from '../kit/Button'
import { Tag } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'
import { AbiLookUp } from './AbiLookUp'
import { FieldList } from './FieldList'
import { Payments } from './Payments'

const shownAtFirst = 25

/** `within` is the source of the reading around it, which is not named twice. */
type Place = { chainId: number; risks: Risk[]; within?: string }

/** The particulars of one call, below its sentence. */
function CallDetails({ chainId, risks, call, within }: Place & { call: ShownCall }): ReactNode {
  const { fields, calls, tables, reading, source, unverified } = call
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
      <CallList chainId={chainId} risks={risks} calls={calls} tables={tables} within={source} />
      {reading !== 'named' && credit}
      {unverified && <AbiLookUp chainId={chainId} address={unverified} />}
    </div>
  )
}

/** A table stands in the place of its first payment. */
function CallList({
  calls,
  tables = [],
  ...place
}: Place & { calls: ShownCall[]; tables?: PaymentTable[] }): ReactNode {
  const [most, setMost] = useState(shownAtFirst)
  const tableOf = new Map(tables.flatMap((table) => table.rows.map(({ number }) => [number, table])))
  const parts = calls
    .map((call, index) => ({ call, number: index + 1, table: tableOf.get(index + 1) }))
    .filter(({ number, table }) => !table || table.rows[0]?.number === number)
  return (
    <>
      {parts.slice(0, most).map(({ call, number, table }) =>
        table ? (
          <Payments key={number} chainId={place.chainId} risks={place.risks} table={table} />
        ) : (
          <div key={number} className="step stack">
            <strong className="break">
              {calls.length > 1 && `${number}. `}
              <Sentence>{call.text}</Sentence>
            </strong>
            <CallDetails {...place} call={call} />
          </div>
        ),
      )}
      {parts.length > most && (
        <Button onClick={() => setMost(most * 4)}>Show more of the {count(calls.length, 'call')}</Button>
      )}
    </>
  )
}

/** A lone call's sentence is the headline, and is not said twice. */
export function Calls({
  review: { headline, calls, tables },
  ...place
}: Place & { review: Review }): ReactNode {
  const [only, other] = calls
  return only?.text === headline && !other ? (
    <CallDetails {...place} call={only} />
  ) : (
    <CallList {...place} calls={calls} tables={tables} />
  )
}
