import type { Address, Hex } from 'viem'
import { sameAddress } from '../core/addresses'
import type { SafeVersion } from './versions'

export type Log = { address: Address; topics: Hex[]; data: Hex }

export const executionTopics = {
  /** ExecutionSuccess(bytes32,uint256) */
  success: '0x442e715f626346e8c54381002da614f62bee8d27386535b2521ec8540898556e',
  /** ExecutionFailure(bytes32,uint256) */
  failure: '0x23428b18acfb3ea64b08dc0c1d296ea9c09702c09083ca5272e64d115b687d23',
  /** ExecutionFailed(bytes32), the only event of 1.0.0 */
  oldFailure: '0xabfd711ecdd15ae3a6b3ad16ff2e9d81aec026a39d16725ee164be4fbf857a7c',
} as const

export const safeTopics = {
  /** SafeReceived(address,uint256) */
  received: '0x3d0ce9bfc3ed7d6862dbb28b2dea94561fe714a1b4d019aa8af39730d1ad7c3d',
  /** SafeSetup(address,address[],uint256,address,address) */
  setup: '0x141df868a6331af528e38c83b7aa03edc19be66e37ae67f9285bf4f8e3c6a1a8',
  /** ExecutionFromModuleSuccess(address) */
  moduleSuccess: '0x6895c13664aa4f67288b25d7a21d7aaa34916e355fb9b6fae0a139a9085becb8',
  /** ExecutionFromModuleFailure(address) */
  moduleFailure: '0xacd2c8702804128fdb0db2bb49f6d127dd0181c13fd45dbfe16de0930e2bd375',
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

/** SafeMultiSigTransaction, with which the L2 singletons begin an execution. */
const beginningTopic = '0x66753cd2356569ee081232e3be8909b950e0a76c1f8460c3a5e3c2be32b11bed'

/**
 * Where one execution's logs lie among those of a chain transaction that made several: its own event ends them,
 * and they begin after the Safe's last one. Safe 1.0.0 marks no success, so there none can be told apart.
 */
export function spanOfExecution(
  logs: readonly Log[],
  { safe, safeVersion, hash }: { safe: Address; safeVersion: SafeVersion; hash: Hex },
): [start: number, end: number] {
  const own = logs.findIndex((log) => readExecution(safe, log)?.safeTxHash === hash)
  if (own < 0) return [0, 0]
  if (safeVersion === '1.0.0') return [own, own + 1]
  const before = logs.slice(0, own)
  const afterLast = before.findLastIndex((log) => readExecution(safe, log)) + 1
  const beginning = before.findLastIndex(
    (log) => sameAddress(log.address, safe) && log.topics[0] === beginningTopic,
  )
  return [Math.max(afterLast, beginning), own + 1]
}
