import type { Abi, Hex } from 'viem'
import { startsWithPlainLayout } from '../abiLayout'
import { type Decoded, functionIn, readCall } from '../readCall'
import type { Call } from '../transactions'
import { functionNames } from './functionNames.generated'
import type { Reader, Reading, Scene } from './reader'

type Read<A extends Abi> = (decoded: Decoded<A>, call: Call, scene: Scene) => Reading | 'opaque' | undefined

/** Reads the functions of one ABI. */
export const readFunctions =
  <const A extends Abi>(abi: A, read: Read<A>): NonNullable<Reader['readCall']> =>
  (call, scene) => {
    const item = functionIn(abi, call.data)
    if (!item) return undefined
    // A contract follows odd offsets too, so lists and bytes that cannot be opened may hold anything.
    if (!startsWithPlainLayout(item.inputs, `0x${call.data.slice(10)}` as Hex))
      return item.inputs.some(({ type }) => /^bytes$|\[\]|tuple/.test(type)) ? 'opaque' : undefined
    const decoded = readCall(abi, call.data)
    const reading = decoded && read(decoded, call, scene)
    return typeof reading === 'object' ? { ...reading, isOdd: decoded?.isOdd } : reading
  }

/** `npm run generate` makes the table of names from these. */
export const readersAbis: Abi[] = []

/** A reader that is made as its file loads. The table spares the first review after a wake from hashing every such ABI. */
export function functionReader<const A extends Abi>(source: string, abi: A, read: Read<A>): Reader {
  readersAbis.push(abi)
  const readFunction = readFunctions(abi, read)
  const mayHave = (data: Hex): boolean =>
    abi.some((item) => 'name' in item && item.name === functionNames[data.slice(0, 10)])
  return { source, readCall: (call, scene) => (mayHave(call.data) ? readFunction(call, scene) : undefined) }
}

/** The source of a reading that rests on a function's selector alone. */
export const standard = (name: string): string =>
  `the standard interface ${name}, which any contract can imitate`
