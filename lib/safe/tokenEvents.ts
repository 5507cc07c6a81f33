import { type Address, decodeAbiParameters, type Hex, parseAbiParameters } from 'viem'
import { addressInWord } from '../core/addresses'
import type { Log } from './events'
import { type Grant, permit2, tokenTopics } from './tokens'

/** Where a simulating node logs transfers of the coin, and how protocols name it among tokens. */
export const coinInLogs = '0xEeeeeEeeeEeEeeEeEeEeeEEEeeeeEeeeeeeeEEeE'

/** `id` marks an NFT. */
export type Movement = { token: Address; from: Address; to: Address; amount: bigint; id?: bigint }

const word = (data: Hex, index: number): bigint => BigInt(`0x0${data.slice(2 + index * 64, 66 + index * 64)}`)

function batchOf(data: Hex): { id: bigint; amount: bigint }[] {
  try {
    const [ids, amounts] = decodeAbiParameters(parseAbiParameters('uint256[], uint256[]'), data)
    return ids.map((id, index) => ({ id, amount: amounts[index] ?? 0n }))
  } catch {
    return []
  }
}

/** What a log claims to have moved. Any contract can log anything about itself. */
export function movementsIn({
  address: token,
  topics: [topic, first, second, third],
  data,
}: Log): Movement[] {
  if (!first || !second) return []
  if (topic === tokenTopics.transfer) {
    const parties = { token, from: addressInWord(first), to: addressInWord(second) }
    return [third ? { ...parties, id: BigInt(third), amount: 1n } : { ...parties, amount: word(data, 0) }]
  }
  const items =
    topic === tokenTopics.transferSingle
      ? [{ id: word(data, 0), amount: word(data, 1) }]
      : topic === tokenTopics.transferBatch
        ? batchOf(data)
        : []
  return third
    ? items.map((item) => ({ token, from: addressInWord(second), to: addressInWord(third), ...item }))
    : []
}

/** The grant of `holder`'s that a log says has changed. */
export function grantIn(
  { address, topics: [topic, first, second, third] }: Log,
  holder: Address,
): Grant | undefined {
  if (!first || !second || addressInWord(first) !== holder) return undefined
  if (topic === tokenTopics.permit2Approval && address === permit2 && third)
    return { kind: 'permit2', token: addressInWord(second), spender: addressInWord(third) }
  if (topic === tokenTopics.approvalForAll)
    return { kind: 'collection', token: address, spender: addressInWord(second) }
  return topic === tokenTopics.approval && !third
    ? { kind: 'erc20', token: address, spender: addressInWord(second) }
    : undefined
}
