import { type Address, encodeFunctionData, maxUint160, parseAbi } from 'viem'
import * as z from 'zod/mini'
import { type Call, call } from './transactions'

export const permit2 = '0x000000000022D473030F116dDEE9F6B43aC78BA3'

export const tokenAbi = parseAbi([
  'function symbol() view returns (string)',
  'function decimals() view returns (uint8)',
  'function balanceOf(address holder) view returns (uint256)',
  'function allowance(address holder, address spender) view returns (uint256)',
  'function ownerOf(uint256 id) view returns (address)',
  'function isApprovedForAll(address holder, address operator) view returns (bool)',
  'function supportsInterface(bytes4 id) view returns (bool)',
  'function transfer(address to, uint256 amount)',
  'function transferFrom(address from, address to, uint256 amount)',
  'function approve(address spender, uint256 amount)',
  'function increaseAllowance(address spender, uint256 amount)',
  'function increaseApproval(address spender, uint256 amount)',
  'function setApprovalForAll(address operator, bool approved)',
])

export const erc721Abi = parseAbi([
  'function safeTransferFrom(address from, address to, uint256 id)',
  'function safeTransferFrom(address from, address to, uint256 id, bytes data)',
])

export const erc1155Abi = parseAbi([
  'function balanceOf(address holder, uint256 id) view returns (uint256)',
  'function safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes data)',
  'function safeBatchTransferFrom(address from, address to, uint256[] ids, uint256[] amounts, bytes data)',
])

export const permit2Abi = parseAbi([
  'function approve(address token, address spender, uint160 amount, uint48 expiration)',
  'function allowance(address holder, address token, address spender) view returns (uint160, uint48, uint48)',
])

export const tokenTopics = {
  transfer: '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef',
  approval: '0x8c5be1e5ebec7d5bd14f71427d1e84f3dd0314c0f7b2291e5b200ac8c7c3b925',
  approvalForAll: '0x17307eab39ab6107e8899845ad3d59bd9653f200f220920489ca2b5937696c31',
  transferSingle: '0xc3d58168c5ae7397731d063d5bbf3d657854427343f4c083240f7aacaa2d0f62',
  transferBatch: '0x4a39dc06d4c0dbc64b70af90fd698a233a518aa5d07e595d983b8c0526c8f7fb',
  /** WETH's Deposit(account, amount) and Withdrawal(account, amount), which it logs in place of a transfer */
  deposit: '0xe1fffcc4923d04b559f4d29a8bfc6cda04eb5b0d3c460751c2402c5c5cc9109c',
  withdrawal: '0x7fcf532c15f0a6db0bd6d0e038bea71d30d808c7d98cb3bf7268a95bf5081b65',
  /** Permit2's Approval(owner, token, spender, amount, expiration) */
  permit2Approval: '0xda9fa7c1b00402c17d0161b249b1ab8bbec047c5a52207b9c112deffd817036b',
} as const

/** What the chain says of a token. */
export const tokenFactsSchema = z.union([
  z.object({
    standard: z.literal('erc20'),
    symbol: z.string(),
    decimals: z.int().check(z.gte(0), z.lte(255)),
  }),
  z.object({
    standard: z.enum(['erc721', 'erc1155']),
    symbol: z.string(),
    /** Marks an NFT from before the final ERC-721: it has `transfer`, and no `safeTransferFrom`. */
    isDraft: z.optional(z.boolean()),
  }),
])

export type TokenFacts = z.infer<typeof tokenFactsSchema>

export type Tokens = Record<Address, TokenFacts | undefined>

/** Dapps write "unlimited" as the largest uint256, uint160 or uint96, or as something close to one. */
export const isUnlimited = (amount: bigint): boolean =>
  amount >= maxUint160 >> 32n || amount === 2n ** 96n - 1n

export type Transfer =
  | { standard: 'coin'; to: Address; amount: bigint }
  | { standard: 'erc20'; token: Address; to: Address; amount: bigint }
  | { standard: 'erc721'; token: Address; to: Address; id: bigint; isDraft?: boolean }
  | { standard: 'erc1155'; token: Address; to: Address; id: bigint; amount: bigint }

/** The transfer of one NFT, in the way that its contract takes. */
export function nftTransfer(
  facts: TokenFacts | undefined,
  nft: { token: Address; to: Address; id: bigint },
): Transfer {
  if (facts?.standard === 'erc1155') return { standard: 'erc1155', ...nft, amount: 1n }
  return {
    standard: 'erc721',
    ...nft,
    ...(facts?.standard === 'erc721' && facts.isDraft && { isDraft: true }),
  }
}

export function transferCall(from: Address, transfer: Transfer): Call {
  switch (transfer.standard) {
    case 'coin':
      return call(transfer.to, '0x', transfer.amount)
    case 'erc20':
      return call(
        transfer.token,
        encodeFunctionData({ abi: tokenAbi, functionName: 'transfer', args: [transfer.to, transfer.amount] }),
      )
    case 'erc721':
      // A draft's `transferFrom` may refuse the owner itself.
      return call(
        transfer.token,
        transfer.isDraft
          ? encodeFunctionData({ abi: tokenAbi, functionName: 'transfer', args: [transfer.to, transfer.id] })
          : encodeFunctionData({
              abi: erc721Abi,
              functionName: 'safeTransferFrom',
              args: [from, transfer.to, transfer.id],
            }),
      )
    case 'erc1155':
      return call(
        transfer.token,
        encodeFunctionData({
          abi: erc1155Abi,
          functionName: 'safeTransferFrom',
          args: [from, transfer.to, transfer.id, transfer.amount, '0x'],
        }),
      )
  }
}

/** Leave for someone to take the Safe's tokens: an amount of one, an amount through Permit2, or a whole collection. */
export type Grant = { kind: 'erc20' | 'permit2' | 'collection'; token: Address; spender: Address }

export const grantKey = ({ kind, token, spender }: Grant): string => `${kind} ${token} ${spender}`

export function grantCall({ kind, token, spender }: Grant, amount: bigint, expiration = 0): Call {
  if (kind === 'permit2')
    return call(
      permit2,
      encodeFunctionData({
        abi: permit2Abi,
        functionName: 'approve',
        args: [token, spender, amount, expiration],
      }),
    )
  const data =
    kind === 'erc20'
      ? encodeFunctionData({ abi: tokenAbi, functionName: 'approve', args: [spender, amount] })
      : encodeFunctionData({ abi: tokenAbi, functionName: 'setApprovalForAll', args: [spender, amount > 0n] })
  return call(token, data)
}
