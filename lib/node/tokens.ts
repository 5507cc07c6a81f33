import { type Address, hexToString, size } from 'viem'
import { unique } from '../core/lists'
import {
  erc1155Abi,
  type Grant,
  permit2,
  permit2Abi,
  type TokenFacts,
  type Tokens,
  tokenAbi,
} from '../safe/tokens'
import { mapRead, type Read, read, readAll } from './lens'
import type { Node } from './node'

export const balanceOf = (token: Address, holder: Address): Read<bigint> =>
  read(token, tokenAbi, 'balanceOf', [holder])

export const heldOfNft = (
  token: Address,
  standard: 'erc721' | 'erc1155',
  id: bigint,
  holder: Address,
): Read<bigint> =>
  standard === 'erc1155'
    ? read(token, erc1155Abi, 'balanceOf', [holder, id])
    : mapRead(read(token, tokenAbi, 'ownerOf', [id]), (owner) => BigInt(owner === holder))

export function grantedAmount({ kind, token, spender }: Grant, holder: Address): Read<bigint> {
  if (kind === 'erc20') return read(token, tokenAbi, 'allowance', [holder, spender])
  if (kind === 'collection')
    return mapRead(read(token, tokenAbi, 'isApprovedForAll', [holder, spender]), BigInt)
  return mapRead(read(permit2, permit2Abi, 'allowance', [holder, token, spender]), ([amount]) => amount)
}

/** Some early tokens, such as MKR, give 32 bytes in place of a string. */
function symbolOf(token: Address): Read<string> {
  const asString = read(token, tokenAbi, 'symbol')
  return {
    ...asString,
    decode: (result) =>
      size(result) === 32 ? hexToString(result).replace(/\0+$/, '') : asString.decode(result),
  }
}

function factsOf([symbolAnswer, decimals, is721, is1155]: unknown[]): TokenFacts | undefined {
  const symbol = typeof symbolAnswer === 'string' ? symbolAnswer : ''
  if (is1155 === true || is721 === true) return { standard: is1155 === true ? 'erc1155' : 'erc721', symbol }
  return typeof decimals === 'number' && decimals <= 255 ? { standard: 'erc20', symbol, decimals } : undefined
}

/** Each token's standard, symbol and decimals, from the token itself, in one round trip. */
export async function readTokens(node: Node, addresses: readonly Address[]): Promise<Tokens> {
  const tokens = unique(addresses)
  const answers = await readAll<unknown>(
    node,
    tokens.flatMap((token) => [
      symbolOf(token),
      read(token, tokenAbi, 'decimals'),
      read(token, tokenAbi, 'supportsInterface', ['0x80ac58cd']),
      read(token, tokenAbi, 'supportsInterface', ['0xd9b67a26']),
    ]),
  )
  return Object.fromEntries(
    tokens.map((token, index) => [token, factsOf(answers.slice(index * 4, index * 4 + 4))]),
  )
}
