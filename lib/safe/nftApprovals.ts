// Leave to take one ERC-721. It has one spender at most, and the zero address stands for none.
import { type Address, zeroAddress } from 'viem'
import { addressInWord } from '../core/addresses'
import type { Log } from './events'
import { grantCall, tokenTopics } from './tokens'
import type { Call } from './transactions'

export type NftApproval = { token: Address; id: bigint; spender: Address }

/** Its event is an ERC-20's, but for the id among its topics. */
export const nftApprovedIn = (
  { address, topics: [topic, owner, spender, id] }: Log,
  holder: Address,
): NftApproval | undefined =>
  topic === tokenTopics.approval && owner && spender && id && addressInWord(owner) === holder
    ? { token: address, id: BigInt(id), spender: addressInWord(spender) }
    : undefined

/** `approve(spender, 0)`, which ends a token's approval, would here give away number 0. */
export const revokeNftCall = ({ token, id }: NftApproval): Call =>
  grantCall({ kind: 'erc20', token, spender: zeroAddress }, id)
