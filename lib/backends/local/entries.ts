import { type Address, decodeFunctionData, type Hex } from 'viem'
import { addressInWord } from '../../core/addresses'
import { uniqueBy } from '../../core/lists'
import type { Happening, HistoryEntry } from '../../domain/backend'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { getBlock, getTransaction, type MinedLog } from '../../node/chain'
import type { Node } from '../../node/node'
import { readTokens } from '../../node/tokens'
import { safeAbi } from '../../safe/abi'
import { readExecution } from '../../safe/events'
import { hashesOf } from '../../safe/hashes'
import { movementsIn } from '../../safe/tokenEvents'
import type { SafeTransaction } from '../../safe/transactions'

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

function transactionIn(input: Hex, nonce: bigint): SafeTransaction | undefined {
  try {
    const decoded = decodeFunctionData({ abi: safeAbi, data: input })
    if (decoded.functionName !== 'execTransaction') return undefined
    const [to, value, data, operation, safeTxGas, baseGas, gasPrice, gasToken, refundReceiver] = decoded.args
    return {
      to,
      value,
      data,
      operation: operation === 0 ? 0 : 1,
      safeTxGas,
      baseGas,
      gasPrice,
      gasToken,
      refundReceiver,
      nonce,
    }
  } catch {
    return undefined
  }
}

/** The event has only the hash. The chain transaction's input is believed when it gives that hash. */
async function executedCall(
  node: Node,
  safe: AddedSafe,
  log: MinedLog,
  safeTxHash: Hex,
  nonce: bigint,
): Promise<Happening> {
  const transaction = transactionIn((await getTransaction(node, log.transactionHash))?.input ?? '0x', nonce)
  if (
    transaction &&
    hashesOf({ ...domainOf(safe), payload: { kind: 'transaction', transaction } }).hash === safeTxHash
  )
    return { kind: 'call', call: transaction }
  return { kind: 'other', title: 'Transaction executed through another contract', fields: [], isOpaque: true }
}

async function tokenTransfer(node: Node, safe: Address, log: MinedLog): Promise<Happening | undefined> {
  const [movement] = movementsIn(log)
  if (!movement || (movement.to !== safe && movement.from !== safe)) return undefined
  const { token, from, to, amount, id } = movement
  // Safe 1.0.0 logs no success, so only the chain transaction tells its own payments from what was taken.
  if (to !== safe && amount > 0n && (await getTransaction(node, log.transactionHash))?.to === safe)
    return undefined
  const facts = (await readTokens(node, [token]))[token]
  const what =
    id === undefined
      ? { amount, decimals: facts?.standard === 'erc20' ? facts.decimals : undefined }
      : { tokenId: id }
  const direction = to === safe ? 'INCOMING' : 'OUTGOING'
  return { kind: 'transfer', direction, from, to, token, symbol: facts?.symbol, ...what }
}

/** An execution's entry tells what it paid, so the tokens' own logs of that are left out. */
export function withoutOwnPayments(safe: Address, logs: readonly MinedLog[]): MinedLog[] {
  const isExecution = (log: MinedLog): boolean =>
    readExecution(safe, log) !== undefined ||
    (log.address === safe && log.topics[0] === safeTopics.moduleSuccess)
  const own = new Set(logs.filter(isExecution).map(({ transactionHash }) => transactionHash))
  // A transfer from the Safe to itself is found twice.
  return uniqueBy(logs, ({ blockHash, logIndex }) => `${blockHash}:${logIndex}`).filter(
    (log) => !own.has(log.transactionHash) || movementsIn(log).every(({ to }) => to === safe),
  )
}

/** `nonce` is the one that this log used, if it is an execution's. */
export async function entryOf(
  node: Node,
  safe: AddedSafe,
  log: MinedLog,
  nonce: bigint,
): Promise<HistoryEntry | undefined> {
  const [topic, first = '0x'] = log.topics
  const common = {
    id: `${log.blockHash}:${log.logIndex}`,
    txHash: log.transactionHash,
    status: 'SUCCESS',
    timestamp: (await getBlock(node, log.blockNumber)).timestamp * 1000,
  }
  const execution = readExecution(safe.safe, log)
  if (execution) {
    const { safeTxHash, succeeded } = execution
    return {
      ...common,
      status: succeeded ? 'SUCCESS' : 'FAILED',
      nonce,
      safeTxHash,
      what: await executedCall(node, safe, log, safeTxHash, nonce),
    }
  }
  switch (topic) {
    case safeTopics.received:
      return {
        ...common,
        what: {
          kind: 'transfer',
          direction: 'INCOMING',
          from: addressInWord(first),
          to: safe.safe,
          amount: BigInt(log.data),
        },
      }
    case safeTopics.setup:
      return { ...common, what: { kind: 'other', title: 'Safe created', fields: [] } }
    case safeTopics.moduleSuccess:
    case safeTopics.moduleFailure:
      return {
        ...common,
        status: topic === safeTopics.moduleSuccess ? 'SUCCESS' : 'FAILED',
        module: addressInWord(first),
        what: { kind: 'other', title: 'Call by a module', fields: [] },
      }
    default: {
      const what = await tokenTransfer(node, safe.safe, log)
      return what && { ...common, what }
    }
  }
}
