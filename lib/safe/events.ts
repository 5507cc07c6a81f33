import type { Address, Hex } from 'viem'
import { sameAddress } from '../core/addresses'

export type Log = { address: Address; topics: Hex[]; data: Hex }

export const executionTopics = {
  /** ExecutionSuccess(bytes32,uint256) */
  success: '0x442e715f626346e8c54381002da614f62bee8d27386535b2521ec8540898556e',
  /** ExecutionFailure(bytes32,uint256) */
  failure: '0x23428b18acfb3ea64b08dc0c1d296ea9c09702c09083ca5272e64d115b687d23',
  /** ExecutionFailed(bytes32), the only event of 1.0.0 */
  oldFailure: '0xabfd711ecdd15ae3a6b3ad16ff2e9d81aec026a39d16725ee164be4fbf857a7c',
} as const

export type Execution = { safeTxHash: Hex; succeeded: boolean }

/** A failed call can leave a receipt that says success. Only this event tells. */
export function readExecution(safe: Address, { address, topics, data }: Log): Execution | undefined {
  const [topic, indexedHash] = topics
  if (!sameAddress(address, safe) || !Object.values<unknown>(executionTopics).includes(topic))
    return undefined
  // The hash is indexed from 1.4.1 on.
  return {
    safeTxHash: indexedHash ?? (data.slice(0, 66) as Hex),
    succeeded: topic === executionTopics.success,
  }
}
