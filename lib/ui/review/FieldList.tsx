import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { count } from '../../core/text'
import type { ShownField } from '../../domain/review/review'
import { FullAddress } from '../addresses/FullAddress'
import { Button } from '../kit/Button'
import { Code } from '../kit/Code'
import { Disclosure } from '../kit/Disclosure'
import { Fact, Facts } from '../kit/Facts'

/** Bytes beyond a hash's preimage are folded away. */
const longestInView = 134
const shownAtFirst = 50

function FieldValue({
  chainId,
  field: { type, value, fields, aside },
}: {
  chainId: number
  field: ShownField
}): ReactNode {
  if (fields)
    return (
      <div className="step">
        <FieldList chainId={chainId} fields={fields} />
      </div>
    )
  if (type === 'address') return <FullAddress chainId={chainId} address={value as Address} note={aside} />
  if (type === 'bytes' && value.length > longestInView)
    return (
      <Disclosure summary={count(value.length / 2 - 1, 'byte')}>
        <Code>{value}</Code>
      </Disclosure>
    )
  return (
    <>
      {value}
      {aside && <span className="muted"> ({aside})</span>}
    </>
  )
}

export function FieldList({ chainId, fields }: { chainId: number; fields: ShownField[] }): ReactNode {
  const [most, setMost] = useState(shownAtFirst)
  if (fields.length === 0) return null
  return (
    <>
      <Facts stacked>
        {fields.slice(0, most).map((field, index) => (
          <Fact key={index} label={field.label} mono={field.type === 'bytes'}>
            <FieldValue chainId={chainId} field={field} />
          </Fact>
        ))}
      </Facts>
      {fields.length > most && (
        <Button onClick={() => setMost(most * 4)}>Show more of the {count(fields.length, 'field')}</Button>
      )}
    </>
  )
}
