import { type Address, type Hex, numberToHex } from 'viem'
import { CodedError, codes, invalid } from '../../core/errors'
import { count } from '../../core/text'
import { type CallRequest, estimateGas, ethCall } from '../../node/chain'
import { estimateFees } from '../../node/fees'
import type { Node } from '../../node/node'
import { confirmSignatures } from '../../node/ownerSignatures'
import { countedSignatures, nonceOf, type TransactionProposal } from '../../protocol/proposals'
import type { AddedSafe } from '../../protocol/safes'
import { pickLibrary } from '../../safe/deployments'
import { encodeMultiSend } from '../../safe/multiSend'
import { revertReason } from '../../safe/revert'
import { approval, pack } from '../../safe/signatures'
import { call, encodeExecution } from '../../safe/transactions'
import { nodeOf, type Wallet } from '../wallet'
import { assertStillValid } from './signProposal'

const wouldFail = (reason: string): CodedError =>
  new CodedError(codes.transactionRejected, `This transaction would fail, so it was not sent: ${reason}.`)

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
    throw invalid(
      `This needs ${count(threshold, 'signature')} from today's owners, and has ${signatures.length}.`,
    )
  return encodeExecution(proposal.payload.transaction, pack(signatures))
}

/** A transaction for a wallet to send, with gas and fees, once it has passed a dry run. */
export async function completeTransaction(
  node: Node,
  request: CallRequest,
): Promise<{ transaction: Record<string, Hex>; returned: Hex }> {
  const [returned, gas, fees] = await Promise.all([
    ethCall(node, request),
    estimateGas(node, request),
    estimateFees(node),
  ]).catch((error) => {
    const reason = revertReason(error)
    throw reason ? wouldFail(reason) : error
  })
  const figures = Object.entries({ ...fees, gas: gas + gas / 10n, chainId: node.chainId }).map(
    ([name, value]) => [name, numberToHex(value)],
  )
  return { transaction: { value: '0x0', ...request, ...Object.fromEntries(figures) }, returned }
}

/** The chain transaction that executes `proposals` in order, judged against `safe` as just read. */
export async function prepareExecution(
  wallet: Wallet,
  safe: AddedSafe,
  proposals: readonly TransactionProposal[],
  from: Address,
): Promise<Record<string, Hex>> {
  const node = nodeOf(wallet, safe.chainId)
  for (const [index, proposal] of proposals.entries()) {
    assertStillValid(proposal, safe)
    const due = safe.state.nonce + BigInt(index)
    if (nonceOf(proposal) !== due) throw invalid(`Nonce ${due} has to be executed first.`)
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
