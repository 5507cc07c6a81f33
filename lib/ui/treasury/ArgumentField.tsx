import type { ReactNode } from 'react'
import type { AbiParameter } from 'viem'
import { reveal } from '../../core/text'
import { componentsOf, listIn } from '../../safe/abiTypes'
import { Field, Select } from '../kit/Field'

/** A tuple is a list of its components' values. All else is text, which for a list can be pasted whole. */
export type Argument = string | Argument[]

export const blankOf = (parameter: AbiParameter): Argument => componentsOf(parameter)?.map(blankOf) ?? ''

/** How a value of this type is written, such as "[[address, uint256], …]". */
function shapeOf(parameter: AbiParameter): string {
  const list = listIn(parameter)
  if (list) return `[${shapeOf(list.item)}, …]`
  const components = componentsOf(parameter)
  return components ? `[${components.map(shapeOf).join(', ')}]` : parameter.type
}

type Props = { parameter: AbiParameter; place: number; value: Argument; onChange(value: Argument): void }

export function ArgumentField({ parameter, place, value, onChange }: Props): ReactNode {
  const label = reveal(parameter.name || `Argument ${place + 1}`)
  if (Array.isArray(value))
    return (
      <fieldset className="step stack" aria-label={label}>
        <strong>{label}</strong>
        {componentsOf(parameter)?.map((component, index) => (
          <ArgumentField
            key={index}
            parameter={component}
            place={index}
            value={value[index] ?? ''}
            onChange={(inner) => onChange(value.with(index, inner))}
          />
        ))}
      </fieldset>
    )
  if (parameter.type === 'bool')
    return (
      <Select
        label={label}
        value={value}
        options={['', 'true', 'false'].map((each) => [each, each || 'Choose…'])}
        onChange={onChange}
      />
    )
  return <Field label={label} hint={shapeOf(parameter)} value={value} onChange={onChange} />
}
