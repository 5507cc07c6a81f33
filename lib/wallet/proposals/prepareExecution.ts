import { type Address, type Hex, numberToHex } from 'viem'
import { type CodedError, failure } from '../../core/errors'
import { count } from '../../core/text'
import { countedSignatures, nonceOf, type TransactionProposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { type CallRequest, estimateGas, ethCall } from '../../node/chain'
import type { Node } from '../../node/node'
import { confirmSignatures } from '../../node/ownerSignatures'
import { pinTo } from '../../node/send'
import { pickLibrary } from '../../safe/deployments'
import { encodeMultiSend } from '../../safe/multiSend'
import { revertReason } from '../../safe/revert'
import { approval, pack } from '../../safe/signatures'
import { call, encodeExecution } from '../../safe/transactions'
import { type Engine, nodeOf } from '../engine'
import { assertStillValid } from './signProposal'

const wouldFail = (reason: string): CodedError =>
  failure('would-fail', `This transaction would fail, so it was not sent: ${reason}.`)

async function encode(
  node: Node,
  safe: AddedSafe,
  proposal: TransactionProposal,
  sender: Address | undefined,
): Promise<Hex> {
  const { owners, threshold } = safe.state
  const valid = await confirmSignatures(node, proposal, countedSignatures(proposal, safe.state))
  // The Safe takes the sending owner's word for it.
  const own =
    sender && owners.includes(sender) && !valid.some(({ owner }) => owner === sender)
      ? [approval(sender)]
      : []
  const signatures = [...valid, ...own]
  if (signatures.length < threshold)
    throw failure(
      'not-possible',
      `This needs ${count(threshold, 'signature')} from today's owners, and has ${signatures.length}.`,
    )
  return encodeExecution(proposal.payload.transaction, pack(signatures))
}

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

/** The chain transaction that executes `proposals` in order, judged against `safe` as just read. */
export async function prepareExecution(
  engine: Engine,
  safe: AddedSafe,
  proposals: readonly TransactionProposal[],
  from: Address,
): Promise<Record<string, Hex>> {
  const node = pinTo(nodeOf(engine, safe.chainId), safe.state.block)
  for (const [index, proposal] of proposals.entries()) {
    assertStillValid(proposal, safe)
    const due = safe.state.nonce + BigInt(index)
    if (nonceOf(proposal) !== due) throw failure('not-possible', `Nonce ${due} has to be executed first.`)
  }
  const isSingle = proposals.length === 1
  const encoded = await Promise.all(
    proposals.map((proposal) => encode(node, safe, proposal, isSingle ? from : undefined)),
  )
  const request = isSingle
    ? { from, to: safe.safe, data: encoded[0] }
    : {
        from,
        to: pickLibrary('MultiSendCallOnly', safe.state.libraries),
        data: encodeMultiSend(encoded.map((data) => call(safe.safe, data))),
      }
  const { transaction, returned } = await completeTransaction(node, request)
  if (isSingle && !/^0x0*1$/.test(returned))
    throw wouldFail('the call fails inside the Safe, and the nonce would be spent on it')
  return transaction
}
