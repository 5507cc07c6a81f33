import {
  type Abi,
  type AbiFunction,
  decodeFunctionData,
  encodeFunctionData,
  type Hex,
  toFunctionSelector,
} from 'viem'
import { formatAbiItem } from 'viem/utils'
import { knownSelectors } from './selectors.generated'

export type Decoded<A extends Abi> = ReturnType<typeof decodeFunctionData<A>> & { isOdd: boolean }

/** Every call is tried against the ABIs of Safes and tokens, and hashing them all is slow in a worker that has just woken. */
const selectorOf = (item: AbiFunction): string =>
  knownSelectors[formatAbiItem(item)] ?? toFunctionSelector(item)

const selectorTables = new WeakMap<Abi, Map<string, AbiFunction>>()

/** The function of `abi` whose selector begins `data`. */
export function functionIn(abi: Abi, data: Hex): AbiFunction | undefined {
  const table =
    selectorTables.get(abi) ??
    new Map(abi.flatMap((item) => (item.type === 'function' ? [[selectorOf(item), item] as const] : [])))
  selectorTables.set(abi, table)
  return table.get(data.slice(0, 10))
}

/** Lenient, as contracts are: padding or a trailing tag must not hide an approval from the review. */
export function readCall<const A extends Abi>(abi: A, data: Hex): Decoded<A> | undefined {
  const found = functionIn(abi, data)
  if (!found) return undefined
  const item: Abi = [found]
  try {
    const decoded = decodeFunctionData({ abi: item, data })
    return { ...decoded, isOdd: encodeFunctionData({ abi: item, ...decoded }) !== data } as Decoded<A>
  } catch {
    return undefined
  }
}
