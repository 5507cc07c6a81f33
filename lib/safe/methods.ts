// What a batch file or the builder knows of a call: its function's name and parameters. It travels with the proposal, unsigned.
import { type AbiFunction, type AbiParameter, type Address, type Hex, toFunctionSelector } from 'viem'
import * as z from 'zod/mini'
import { toJson } from '../core/json'
import { uniqueBy } from '../core/lists'
import { address } from '../core/schemas'
import { parameterSchema } from './foreignCalls'
import type { Call } from './transactions'

export const methodSchema = z.object({
  to: address,
  name: z.string().check(z.regex(/^[\w$]{1,200}$/)),
  inputs: z.array(parameterSchema),
})

export type Method = { to: Address; name: string; inputs: AbiParameter[] }

/** Characters of JSON. It leaves room beside a file's largest content. */
const longestList = 40_000

/** Levels of tuples. Each takes two of the levels that a file may have. */
const deepest = 12

const depthOf = (inputs: readonly AbiParameter[]): number =>
  1 +
  Math.max(
    0,
    ...inputs.map((input) => ('components' in input && input.components ? depthOf(input.components) : 0)),
  )

export const functionOf = ({ name, inputs }: Omit<Method, 'to'>): AbiFunction => ({
  type: 'function',
  name,
  inputs,
  outputs: [],
  stateMutability: 'payable',
})

function selectorOf(method: Method): Hex | undefined {
  try {
    return toFunctionSelector(functionOf(method))
  } catch {
    // Its types are none that an ABI has.
    return undefined
  }
}

/** Those that may name something in `calls`, at any depth. Of two for one function the first stays, and the list has a limit. */
export function methodsFor(calls: readonly Call[], methods: readonly Method[]): Method[] {
  if (methods.length === 0) return []
  const text = calls
    .map(({ to, data }) => to + data)
    .join()
    .toLowerCase()
  const isIn = (part: string | undefined): boolean =>
    part !== undefined && text.includes(part.slice(2).toLowerCase())
  let room = longestList
  return uniqueBy(methods, (method) => `${method.to} ${selectorOf(method)}`).filter((method) => {
    if (
      depthOf(method.inputs) > deepest ||
      !isIn(method.to) ||
      !isIn(selectorOf(method)) ||
      toJson(method).length > room
    )
      return false
    room -= toJson(method).length
    return true
  })
}

/** Whatever of `written` is a method. */
export const readMethods = (written: unknown): Method[] =>
  Array.isArray(written)
    ? written.slice(0, 5000).flatMap((each) => methodSchema.safeParse(each).data ?? [])
    : []
