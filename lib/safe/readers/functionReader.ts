import { type Abi, type Hex, type ParseAbi, parseAbi } from 'viem'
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
export const readersSignatures: (readonly string[])[] = []

/**
 * A reader that is made as its file loads. Its signatures are parsed and hashed only for a call that has one of their
 * names, or every wake of the worker would wait for those of all readers.
 */
export function functionReader<const Signatures extends readonly string[]>(
  source: string,
  signatures: Signatures,
  read: Read<ParseAbi<Signatures>>,
): Reader {
  readersSignatures.push(signatures)
  let readFunction: Reader['readCall']
  return {
    source,
    readCall(call, scene) {
      const name = functionNames[call.data.slice(0, 10)]
      if (!signatures.some((each) => each.startsWith(`function ${name}(`))) return undefined
      readFunction ??= readFunctions(parseAbi(signatures as readonly string[]) as ParseAbi<Signatures>, read)
      return readFunction(call, scene)
    },
  }
}

/** The source of a reading that rests on a function's selector alone. */
export const standard = (name: string): string =>
  `the standard interface ${name}, which any contract can imitate`
