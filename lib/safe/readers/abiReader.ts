import type { Abi, Address, Hex } from 'viem'
import { safeAbi } from '../abi'
import { decodeExactly } from '../foreignCalls'
import { erc721Abi, erc1155Abi, tokenAbi } from '../tokens'
import { abiFields } from './abiFields'
import { type Field, party, type Reader, say, text } from './reader'

const deepest = 4

/** `source` completes "Read by …". */
export type SourcedAbi = { abi: Abi; source: string }

export const verifiedSource = "the contract's verified source"

/** The bytes do not say whom the call is for, so it is shown and not judged. */
function callIn(data: Hex, abis: readonly Abi[], depth: number): Field[] | undefined {
  const decoded = depth < deepest ? abis.map((abi) => decodeExactly(abi, data)).find(Boolean) : undefined
  if (!decoded) return undefined
  const { item, args } = decoded
  return [
    ['A call of', text(item.name)],
    ...abiFields(item.inputs, args, (inner) => callIn(inner, abis, depth + 1)),
  ]
}

/** Names a function and its arguments, by the first ABI that fits. It gives no roles, so no name can lower a warning. */
export const abiReader = (
  abisOf: (contract: Address, data: Hex) => Iterable<SourcedAbi>,
  others: readonly Abi[] = [],
): Reader => ({
  source: 'an ABI',
  readCall({ to, data }) {
    for (const { abi, source } of abisOf(to, data)) {
      const decoded = decodeExactly(abi, data)
      if (!decoded) continue
      const known = [tokenAbi, erc721Abi, erc1155Abi, safeAbi, abi, ...others]
      return {
        source,
        isOnlyNamed: true,
        sentence: say`Call ${text(decoded.item.name)} on ${party(to)}`,
        fields: [
          ['Contract', party(to)],
          ...abiFields(decoded.item.inputs, decoded.args, (inner) => callIn(inner, known, 0)),
        ],
      }
    }
    return undefined
  },
})
