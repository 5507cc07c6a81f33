import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import type { AbiParameter } from 'viem'
import { reveal } from '../../core/text'
import { componentsOf, listIn } from '../../safe/abiTypes'
import { AddressField } from '../addresses/AddressField'
import { Button, IconButton } from '../kit/Button'
import { Field, Select } from '../kit/Field'
import type { FaultAt } from '../state/useAction'

/** A tuple or a list is a list of its parts' values. All else is text, and so is a list that is pasted whole. */
export type Argument = string | Argument[]

/** A longer list of fixed length is pasted. */
const mostFields = 50

export function blankOf(parameter: AbiParameter): Argument {
  const list = listIn(parameter)
  if (!list) return componentsOf(parameter)?.map(blankOf) ?? ''
  const { length = 0, item } = list
  return length > mostFields || (length > 0 && listIn(item))
    ? ''
    : Array.from({ length }, () => blankOf(item))
}

/** How a value of this type is written, such as "[[address, uint256], …]". */
function shapeOf(parameter: AbiParameter): string {
  const list = listIn(parameter)
  if (list) return `[${shapeOf(list.item)}, …]`
  const components = componentsOf(parameter)
  return components ? `[${components.map(shapeOf).join(', ')}]` : parameter.type
}

type Props<Value = Argument> = {
  chainId: number
  /** Its name among the form's fields. */
  field: string
  faultAt: FaultAt
  parameter: AbiParameter
  label: string
  value: Value
  onChange(value: Argument): void
}

export const partOf = (field: string, index: number): string => `${field}.${index}`

export const labelOf = ({ name }: AbiParameter, place: number): string =>
  reveal(name || `Argument ${place + 1}`)

function ListFields(props: Props<Argument[]>): ReactNode {
  const { field, parameter, label, value, onChange } = props
  const { item = parameter, length } = listIn(parameter) ?? {}
  const isBlank = value.flat(8).every((each) => each === '')
  return (
    <>
      {value.map((each, index) => (
        <div key={index} className="row top">
          <div className="grow">
            <ArgumentField
              {...props}
              field={partOf(field, index)}
              parameter={item}
              label={`${label} ${index + 1}`}
              value={each}
              onChange={(inner) => onChange(value.with(index, inner))}
            />
          </div>
          {length === undefined && (
            <IconButton
              label={`Remove ${label} ${index + 1}`}
              onClick={() => onChange(value.toSpliced(index, 1))}
            >
              <X />
            </IconButton>
          )}
        </div>
      ))}
      <div className="row wrap">
        {length === undefined && (
          <Button onClick={() => onChange([...value, blankOf(item)])}>Add to {label}</Button>
        )}
        {isBlank && (
          <Button kind="quiet" onClick={() => onChange('')}>
            Paste {label} as text
          </Button>
        )}
      </div>
    </>
  )
}

export function ArgumentField(props: Props): ReactNode {
  const { chainId, field, faultAt, parameter, label, value, onChange } = props
  if (Array.isArray(value))
    return (
      <fieldset className="step stack" aria-label={label}>
        <strong>{label}</strong>
        {listIn(parameter) ? (
          <ListFields {...props} value={value} />
        ) : (
          componentsOf(parameter)?.map((component, index) => (
            <ArgumentField
              key={index}
              {...props}
              field={partOf(field, index)}
              parameter={component}
              label={labelOf(component, index)}
              value={value[index] ?? ''}
              onChange={(inner) => onChange(value.with(index, inner))}
            />
          ))
        )}
      </fieldset>
    )
  const { error } = faultAt(field)
  if (parameter.type === 'address')
    return <AddressField label={label} chainId={chainId} value={value} error={error} onChange={onChange} />
  if (parameter.type === 'bool')
    return (
      <Select
        label={label}
        value={value}
        error={error}
        options={['', 'true', 'false'].map((each) => [each, each || 'Choose…'])}
        onChange={onChange}
      />
    )
  const fields = blankOf(parameter)
  return (
    <>
      <Field label={label} hint={shapeOf(parameter)} value={value} error={error} onChange={onChange} />
      {Array.isArray(fields) && value === '' && (
        <div>
          <Button kind="quiet" onClick={() => onChange(fields)}>
            Fill in {label} as fields
          </Button>
        </div>
      )}
    </>
  )
}
