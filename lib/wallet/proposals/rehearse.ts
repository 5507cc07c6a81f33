// The dry run of exactly what a wallet will be given, its gas included.
import { type Hex, numberToHex } from 'viem'
import { type CodedError, failure, isKind } from '../../core/errors'
import { nonceOf, type TransactionProposal } from '../../domain/proposals'
import { type CallRequest, estimateGas, ethCall, getBlock } from '../../node/chain'
import type { Node } from '../../node/node'
import { simulateBlocks } from '../../node/simulate'
import { readExecution } from '../../safe/events'
import { revertReason } from '../../safe/revert'
import { needsSafeTxGas } from '../../safe/versions'

/** EIP-7825's cap on one transaction. Chains without it have blocks that hold more, and lose little by it. */
const mostGas = 2n ** 24n

const failsInside = 'the call fails inside the Safe, and the nonce would be spent on it'

const wouldFail = (reason: string, subject = 'This transaction'): CodedError =>
  failure('would-fail', `${subject} would fail, so it was not sent: ${reason}.`)

/** A transaction for a wallet to send, once it has passed a dry run. It has its gas, and the wallet chooses the fees. */
export async function completeTransaction(
  node: Node,
  request: CallRequest,
): Promise<{ transaction: Record<string, Hex>; returned: Hex }> {
  // The gas is for a block to come, and not every node takes a block with that question.
  const estimating = estimateGas({ ...node, block: undefined }, request)
  const [returned, gas] = await Promise.all([ethCall(node, request), estimating]).catch((error) => {
    const reason = revertReason(error)
    throw reason ? wouldFail(reason) : error
  })
  const transaction = {
    value: '0x0',
    ...request,
    gas: numberToHex(gas + gas / 10n),
    chainId: numberToHex(node.chainId),
  } as const
  return { transaction, returned }
}

/** Such a Safe transaction does not revert when its call fails, so a node's estimate may leave the call no gas. */
const canFailInside = ({ safeVersion, payload: { transaction } }: TransactionProposal): boolean =>
  needsSafeTxGas(safeVersion) || transaction.safeTxGas > 0n || transaction.gasPrice > 0n

/** The first proposal whose call fails inside the Safe. A batch returns nothing, so only its events tell. */
async function firstFailure(
  node: Node,
  proposals: readonly TransactionProposal[],
  request: CallRequest,
): Promise<TransactionProposal | undefined> {
  if (proposals.length === 1) return /^0x0*1$/.test(await ethCall(node, request)) ? undefined : proposals[0]
  const results = await simulateBlocks(node, [{ stateOverrides: {}, calls: [request] }]).catch(
    (cause: unknown) => {
      const advice = 'This node cannot show whether each of these would run, so execute them one at a time.'
      throw isKind(cause, 'node-refused') ? failure('not-possible', advice, { cause }) : cause
    },
  )
  const result = results[0]?.[0]
  if (result?.status !== 1) return proposals[0]
  return proposals.find(({ safe, hash }) =>
    result.logs.some((log) => {
      const execution = readExecution(safe, log)
      return execution?.safeTxHash === hash && !execution.succeeded
    }),
  )
}

/** The shortest part of a run that reverts ends with the transaction that is to blame. */
async function blame(
  node: Node,
  proposals: readonly TransactionProposal[],
  requestFor: (length: number) => CallRequest,
): Promise<void> {
  for (const [index, proposal] of proposals.entries())
    await ethCall(node, requestFor(index + 1)).catch((error: unknown) => {
      const reason = revertReason(error)
      throw reason ? wouldFail(reason, `Nonce ${nonceOf(proposal)}`) : error
    })
}

/** `requestFor` makes the chain transaction that executes the first `length` of the proposals. */
export async function rehearse(
  node: Node,
  proposals: readonly TransactionProposal[],
  requestFor: (length: number) => CallRequest,
): Promise<Record<string, Hex>> {
  const request = requestFor(proposals.length)
  const isRun = proposals.length > 1
  const [{ transaction }, { gasLimit }] = await Promise.all([
    completeTransaction(node, request).catch(async (error: unknown) => {
      if (isRun && isKind(error, 'would-fail')) await blame(node, proposals, requestFor)
      throw error
    }),
    getBlock(node),
  ])
  const estimate = BigInt(transaction.gas ?? 0)
  const ceiling = isRun && gasLimit > mostGas ? mostGas : gasLimit
  // The estimate has a tenth to spare.
  if ((estimate * 10n) / 11n > ceiling)
    throw failure(
      'over-limit',
      'Together these need more gas than one transaction may have. Execute the first by itself.',
    )
  let gas = estimate < ceiling ? estimate : ceiling
  while (proposals.some(canFailInside)) {
    const failing = await firstFailure(node, proposals, { ...request, gas: numberToHex(gas) })
    if (!failing) break
    if (gas === ceiling) throw wouldFail(failsInside, isRun ? `Nonce ${nonceOf(failing)}` : undefined)
    gas = gas * 2n < ceiling ? gas * 2n : ceiling
  }
  return { ...transaction, gas: numberToHex(gas) }
}
