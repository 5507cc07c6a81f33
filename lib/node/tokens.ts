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
import { getCode } from './chain'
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

export const interfaceIds = { erc721: '0x80ac58cd', erc1155: '0xd9b67a26', draft721: '0x9a20483d' } as const
const selectors = { ownerOf: '6352211e', transfer: 'a9059cbb', safeTransferFrom: '42842e0e' }

/** Some drafts claim the final standard, so the code decides. A proxy's code shows nothing, and its claim has to do. */
async function isDraftNft(node: Node, token: Address, claimsFinal: boolean): Promise<boolean> {
  const code = await getCode(node, token)
  return code.includes(selectors.ownerOf)
    ? code.includes(selectors.transfer) && !code.includes(selectors.safeTransferFrom)
    : !claimsFinal
}

async function factsOf(
  node: Node,
  token: Address,
  [symbolAnswer, decimals, is721, is1155, isDraft721]: unknown[],
): Promise<TokenFacts | undefined> {
  const symbol = typeof symbolAnswer === 'string' ? symbolAnswer : ''
  if (is1155 === true) return { standard: 'erc1155', symbol }
  if (is721 === true || isDraft721 === true)
    return {
      standard: 'erc721',
      symbol,
      ...((await isDraftNft(node, token, is721 === true)) && { isDraft: true }),
    }
  return typeof decimals === 'number' && decimals <= 255 ? { standard: 'erc20', symbol, decimals } : undefined
}

const questionsFor = (token: Address): Read<unknown>[] => [
  symbolOf(token),
  read(token, tokenAbi, 'decimals'),
  ...Object.values(interfaceIds).map((id) => read(token, tokenAbi, 'supportsInterface', [id])),
]

/** Each token's standard, symbol and decimals, from the token itself, in one round trip and a second for ERC-721s. */
export async function readTokens(node: Node, addresses: readonly Address[]): Promise<Tokens> {
  const tokens = unique(addresses)
  const answers = await readAll(node, tokens.flatMap(questionsFor))
  const each = answers.length / tokens.length
  return Object.fromEntries(
    await Promise.all(
      tokens.map(async (token, index) => [
        token,
        await factsOf(node, token, answers.slice(index * each, (index + 1) * each)),
      ]),
    ),
  )
}
