// Decoded arguments as fields. Nothing here knows what a number counts, so none is given decimals.
import { type AbiParameter, type Address, type Hex, maxUint256 } from 'viem'
import { formatAmount } from '../../core/amounts'
import { reveal, shorten } from '../../core/text'
import { componentsOf, listIn } from '../abiTypes'
import { bytes, type Field, party, text, type Value } from './reader'

/** Gives the fields of the call that some bytes hold, if they hold one. */
export type OpenBytes = (data: Hex) => Field[] | undefined

function numberText(type: string, value: bigint): string {
  const bits = BigInt(/^uint(\d+)$/.exec(type)?.[1] ?? 0)
  const isMaximum = value === maxUint256 || (bits >= 96n && value === 2n ** bits - 1n)
  return isMaximum ? `unlimited (the largest ${type})` : formatAmount(value, 0)
}

function abiValue(parameter: AbiParameter, value: unknown, open?: OpenBytes): Value {
  const list = listIn(parameter)
  if (list) {
    const items = (value as unknown[]).map(
      (item, index): Field => [`${index + 1}`, abiValue(list.item, item, open)],
    )
    return items.length > 0 ? { type: 'group', fields: items } : text('none')
  }
  const components = componentsOf(parameter)
  // viem gives a tuple as an object if all its parts have names.
  if (components)
    return {
      type: 'group',
      fields: abiFields(
        components,
        Array.isArray(value)
          ? value
          : components.map(({ name = '' }) => (value as Record<string, unknown>)[name]),
        open,
      ),
    }
  if (parameter.type === 'address') return party(value as Address)
  if (/^u?int/.test(parameter.type))
    return {
      type: 'text',
      text: numberText(parameter.type, BigInt(value as bigint)),
      figure: BigInt(value as bigint),
    }
  if (!parameter.type.startsWith('bytes')) return text(String(value))
  const inner = parameter.type === 'bytes' ? open?.(value as Hex) : undefined
  return inner ? { type: 'group', fields: inner } : bytes(value as Hex)
}

export const abiFields = (
  parameters: readonly AbiParameter[],
  values: readonly unknown[],
  open?: OpenBytes,
): Field[] =>
  parameters.map((parameter, index) => [
    parameter.name ? reveal(shorten(parameter.name, 60)) : `Argument ${index + 1}`,
    abiValue(parameter, values[index], open),
  ])

/** Every value of some fields, at any depth. */
export const valuesIn = (fields: readonly Field[]): Value[] =>
  fields.flatMap(([, value]) => (value.type === 'group' ? valuesIn(value.fields) : [value]))
