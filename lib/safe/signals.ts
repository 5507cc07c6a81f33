// A contract's errors and events, by the names that its ABI gives them.
import {
  type Abi,
  type AbiParameter,
  decodeAbiParameters,
  decodeEventLog,
  type Hex,
  toEventSelector,
  toFunctionSelector,
} from 'viem'
import { reveal, shorten } from '../core/text'
import { hasPlainLayout } from './abiLayout'
import type { Log } from './events'
import { abiFields } from './readers/abiFields'
import type { Field } from './readers/reader'

export type Signal = { name: string; fields: Field[] }

/** Someone else's ABI may have types that no decoder takes. */
function orNothing(read: () => Signal | undefined): Signal | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

const nameOf = ({ name }: { name: string }): string => reveal(shorten(name, 60))

export const readError = (abi: Abi, data: Hex): Signal | undefined =>
  orNothing(() => {
    const item = abi
      .filter((each) => each.type === 'error')
      .find(({ name, inputs }) =>
        data.startsWith(
          toFunctionSelector({ type: 'function', name, inputs, outputs: [], stateMutability: 'view' }),
        ),
      )
    const encoded: Hex = `0x${data.slice(10)}`
    if (!item || !hasPlainLayout(item.inputs, encoded)) return undefined
    return {
      name: nameOf(item),
      fields: abiFields(item.inputs, item.inputs.length > 0 ? decodeAbiParameters(item.inputs, encoded) : []),
    }
  })

export const readEvent = (abi: Abi, { topics, data }: Omit<Log, 'address'>): Signal | undefined =>
  orNothing(() => {
    const item = abi
      .filter((each) => each.type === 'event')
      .find((each) => toEventSelector(each) === topics[0])
    if (
      !item ||
      !hasPlainLayout(
        item.inputs.filter(({ indexed }) => !indexed),
        data,
      )
    )
      return undefined
    // An indexed list, tuple or text is there only as its hash.
    const inputs = item.inputs.map(
      (input, index): AbiParameter => ({
        ...input,
        name: `_${index}`,
        ...(input.indexed && /\[|^(tuple|string|bytes)$/.test(input.type) && { type: 'bytes32' }),
      }),
    )
    const { args } = decodeEventLog({
      abi: [{ ...item, inputs }],
      topics: [toEventSelector({ ...item, inputs }), ...topics.slice(1)],
      data,
    })
    const values = inputs.map(({ name = '' }) => (args as unknown as Record<string, unknown>)[name])
    return {
      name: nameOf(item),
      fields: abiFields(
        inputs.map((input, index) => ({ ...input, name: item.inputs[index]?.name })),
        values,
      ),
    }
  })
