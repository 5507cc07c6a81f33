import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { count } from '../../core/text'
import type { ShownField } from '../../domain/review/review'
import { FullAddress } from '../addresses/FullAddress'
import { Code } from '../kit/Code'
import { Disclosure } from '../kit/Disclosure'
import { Fact, Facts } from '../kit/Facts'

/** Bytes beyond a hash's preimage are folded away. */
const longestInView = 134

function FieldValue({
  chainId,
  field: { type, value, fields },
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
  if (type === 'address') return <FullAddress chainId={chainId} address={value as Address} />
  if (type !== 'bytes' || value.length <= longestInView) return value
  return (
    <Disclosure summary={count(value.length / 2 - 1, 'byte')}>
      <Code>{value}</Code>
    </Disclosure>
  )
}

export const FieldList = ({ chainId, fields }: { chainId: number; fields: ShownField[] }): ReactNode =>
  fields.length > 0 && (
    <Facts stacked>
      {fields.map((field, index) => (
        <Fact key={index} label={field.label} mono={field.type === 'bytes'}>
          <FieldValue chainId={chainId} field={field} />
        </Fact>
      ))}
    </Facts>
  )
