import { type AbiFunction, type AbiParameter, type Address, type Hex, zeroAddress } from 'viem'
import { looksLikeAddress, parseAddress } from '../../core/addresses'
import { invalid, messageOf } from '../../core/errors'
import { inField } from '../../core/fields'
import { encodeMethod, readArgument } from '../../formats/abiValues'
import { componentsOf, listIn } from '../../safe/abiTypes'
import { resolveField } from '../addresses/resolveField'
import { type Argument, partOf } from './ArgumentField'

type TypedField = { field: string; parameter: AbiParameter; text: string }

function fieldsOf(field: string, parameter: AbiParameter, value: Argument): TypedField[] {
  if (!Array.isArray(value)) return [{ field, parameter, text: value }]
  return value.flatMap((part, index) => {
    const inner = listIn(parameter)?.item ?? componentsOf(parameter)?.[index]
    return inner ? fieldsOf(partOf(field, index), inner, part) : []
  })
}

/** Checks one field, and gives what stands for an address in it without being one. */
function namesIn({ parameter, text }: TypedField): string[] {
  const names: string[] = []
  try {
    readArgument(parameter, text, (typed) => {
      if (looksLikeAddress(typed.trim())) return parseAddress(typed)
      names.push(typed)
      return zeroAddress
    })
  } catch (error) {
    throw invalid(
      messageOf(error).replace(/^(it|its|item) /, (word) => `I${word.slice(1)}`),
      error,
    )
  }
  return names
}

/** Call data from the form's arguments, with names resolved. An error belongs to the innermost field that caused it. */
export async function encodeArguments(
  chainId: number,
  method: AbiFunction,
  values: Argument[],
): Promise<Hex> {
  const resolved = new Map<string, Address>()
  const fields = method.inputs.flatMap((input, index) => fieldsOf(String(index), input, values[index] ?? ''))
  for (const typed of fields)
    for (const text of await inField(typed.field, () => namesIn(typed)))
      if (!resolved.has(text)) resolved.set(text, await resolveField(typed.field, { chainId, text }))
  const named = Object.fromEntries(method.inputs.map((input, index) => [input.name || index, values[index]]))
  return encodeMethod(method, named, (text) => resolved.get(text) ?? parseAddress(text))
}
