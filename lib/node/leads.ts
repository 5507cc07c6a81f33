// With no logs, a simulation has to be told whose balances to read. These are the places where addresses show.
import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'
import { addressInWord } from '../core/addresses'
import { isKind } from '../core/errors'
import { address, hex } from '../core/schemas'
import { mergedOverrides } from './callBlocks'
import { ask } from './chain'
import type { Node } from './node'
import { blockTagOf } from './send'
import type { SimulatedBlock } from './simulate'

const mostInData = 200

/** Amounts have more zeros before them, masks are all ones, and a word that is read askew ends in the next one's zeros. */
const addressIn = (word: string): Address[] =>
  /^0{24}(?!0{12}|f{20})/.test(word) && !word.endsWith('00000000') ? [addressInWord(`0x${word}`)] : []

/** The words of some data that have the shape of an address, also within nested calls. */
export function addressesInData(data: Hex): Address[] {
  const found: Address[] = []
  // Each selector shifts the words within it by four bytes.
  for (let at = 2; at + 64 <= data.length && found.length < mostInData; at += 8)
    found.push(...addressIn(data.slice(at, at + 64)))
  return found
}

/** The constants and immutables of a contract that have the shape of an address: PUSH20, and PUSH32 of twelve zeros first. */
export async function addressesInCode(node: Node, contract: Address): Promise<Address[]> {
  const code = (await ask(node, hex, 'eth_getCode', contract, blockTagOf(node))).slice(2)
  const pushed: string[] = []
  for (let at = 0; at < code.length; at += 2) {
    const length = Number.parseInt(code.slice(at, at + 2), 16) - 0x5f
    if (length < 1 || length > 32) continue
    // The compiler writes an address that begins with zeros shorter.
    if (length >= 17) pushed.push(code.slice(at + 2, at + 2 + length * 2).padStart(64, '0'))
    at += length * 2
  }
  return pushed.flatMap(addressIn)
}

/** The accounts that the block's first call touches. A node that cannot tell gives none. */
export function addressesTouched(node: Node, block: SimulatedBlock): Promise<Address[]> {
  const schema = z.object({ accessList: z.array(z.object({ address })) })
  return ask(
    node,
    schema,
    'eth_createAccessList',
    block.calls[0],
    blockTagOf(node),
    mergedOverrides([block]),
  ).then(
    ({ accessList }) => accessList.map((entry) => entry.address),
    (error: unknown) => (isKind(error, 'node-refused', 'bad-reply') ? [] : Promise.reject(error)),
  )
}
