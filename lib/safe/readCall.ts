import { type Abi, decodeFunctionData, encodeFunctionData, type Hex, toFunctionSelector } from 'viem'

export type Decoded<A extends Abi> = ReturnType<typeof decodeFunctionData<A>> & { isOdd: boolean }

const selectorTables = new WeakMap<Abi, Map<string, Abi>>()

/** Lenient, as contracts are: padding or a trailing tag must not hide an approval from the review. */
export function readCall<const A extends Abi>(abi: A, data: Hex): Decoded<A> | undefined {
  const table =
    selectorTables.get(abi) ??
    new Map(
      abi.flatMap((item) => (item.type === 'function' ? [[toFunctionSelector(item), [item]] as const] : [])),
    )
  selectorTables.set(abi, table)
  const item = table.get(data.slice(0, 10))
  if (!item) return undefined
  try {
    const decoded = decodeFunctionData({ abi: item, data })
    return { ...decoded, isOdd: encodeFunctionData({ abi: item, ...decoded }) !== data } as Decoded<A>
  } catch {
    return undefined
  }
}
