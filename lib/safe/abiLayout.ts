// A decoder follows any offset, so a few bytes whose offsets all point at one place can stand for gigabytes of values.

import type { AbiParameter, Hex } from 'viem'
import { componentsOf, listIn } from './abiTypes'

/** In words. Nothing means that it is dynamic, and stands behind an offset. */
function fixedSize(parameter: AbiParameter): number | undefined {
  const list = listIn(parameter)
  const parts = list ? [list.item] : componentsOf(parameter)
  if (!parts) return parameter.type === 'bytes' || parameter.type === 'string' ? undefined : 1
  const sizes = parts.map(fixedSize)
  if (sizes.includes(undefined) || (list && list.length === undefined)) return undefined
  return (list?.length ?? 1) * sizes.reduce((sum: number, size = 0) => sum + size, 0) || Number.NaN
}

const wordsIn = (data: Hex): number => (data.length - 2) / 64

/** The words that `parameters` take at the start of `data`, or NaN unless each part stands once, in order, with nothing between. */
function plainLength(parameters: readonly AbiParameter[], data: Hex): number {
  const words = wordsIn(data)
  const wordAt = (index: number): number => Number(`0x${data.slice(2 + index * 64, 66 + index * 64)}`)

  // Both give the word after the end, or NaN.
  function endOfTuple(parts: readonly AbiParameter[], start: number): number {
    const sizes = parts.map(fixedSize)
    let end = sizes.reduce((sum: number, size = 1) => sum + size, start)
    let head = start
    for (const [index, size] of sizes.entries()) {
      if (size === undefined && !(end < words && wordAt(head) === (end - start) * 32)) return Number.NaN
      if (size === undefined) end = endOfDynamic(parts[index] as AbiParameter, end)
      head += size ?? 1
    }
    return end
  }

  function endOfDynamic(parameter: AbiParameter, start: number): number {
    const list = listIn(parameter)
    const components = componentsOf(parameter)
    if (!list) return components ? endOfTuple(components, start) : start + 1 + Math.ceil(wordAt(start) / 32)
    const length = list.length ?? wordAt(start)
    return length <= words - start
      ? endOfTuple(Array(length).fill(list.item), list.length === undefined ? start + 1 : start)
      : Number.NaN
  }

  return endOfTuple(parameters, 0)
}

/** Whether `data` lays out `parameters` as an encoder does, with nothing after them. */
export const hasPlainLayout = (parameters: readonly AbiParameter[], data: Hex): boolean =>
  plainLength(parameters, data) === wordsIn(data)

/** The same, but a tag may follow, as many sites add one. */
export const startsWithPlainLayout = (parameters: readonly AbiParameter[], data: Hex): boolean =>
  plainLength(parameters, data) <= wordsIn(data)
