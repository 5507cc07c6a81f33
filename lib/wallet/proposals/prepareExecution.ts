import type { Address, Hex } from 'viem'
import { failure } from '../../core/errors'
import { count } from '../../core/text'
import { mayHaveLeft } from '../../domain/progress'
import {
  countedSignatures,
  mayRunAtAnyNonce,
  nonceOf,
  type TransactionProposal,
} from '../../domain/proposals'
import { afterRun } from '../../domain/readyRun'
import type { AddedSafe } from '../../domain/safes'
import { type CallRequest, hasPending } from '../../node/chain'
import type { Node } from '../../node/node'
import { confirmSignatures } from '../../node/ownerSignatures'
import { pinTo } from '../../node/send'
import { pickLibrary } from '../../safe/deployments'
import { encodeMultiSend } from '../../safe/multiSend'
import { approval, pack } from '../../safe/signatures'
import { call, encodeExecution } from '../../safe/transactions'
import { type Engine, nodeOf } from '../engine'
import { rehearse } from './rehearse'
import { assertStillValid } from './signProposal'

async function encode(
  node: Node,
  safe: AddedSafe,
  proposal: TransactionProposal,
  sender: Address | undefined,
): Promise<Hex> {
  const { owners, threshold } = safe.state
  const valid = await confirmSignatures(node, proposal, countedSignatures(proposal, safe.state))
  // The Safe takes the sending owner's word for it. That is the last resort, since it does not fix the nonce.
  const own =
    sender &&
    valid.length < threshold &&
    owners.includes(sender) &&
    !valid.some(({ owner }) => owner === sender)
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

/** @deprecated Import it from './rehearse'. */
export { completeTransaction } from './rehearse'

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
    if (
      mayHaveLeft(proposal.status) &&
      mayRunAtAnyNonce(proposal, safe.state) &&
      (await hasPending(node, from))
    )
      throw failure(
        'not-possible',
        'This may have been sent before, and that account has a transaction which is not mined yet. Wait for it, or this could be paid twice.',
      )
    const due = safe.state.nonce + BigInt(index)
    if (nonceOf(proposal) !== due) throw failure('not-possible', `Nonce ${due} has to be executed first.`)
  }
  const isSingle = proposals.length === 1
  const encoded = await Promise.all(
    proposals.map((proposal) =>
      // One in the run may remove an owner, whose signature would then make a later one revert.
      encode(node, afterRun(proposals, safe, nonceOf(proposal)), proposal, isSingle ? from : undefined),
    ),
  )
  const requestFor = (some: Hex[]): CallRequest =>
    isSingle
      ? { from, to: safe.safe, data: some[0] }
      : {
          from,
          to: pickLibrary('MultiSendCallOnly', safe.state.libraries),
          data: encodeMultiSend(some.map((data) => call(safe.safe, data))),
        }
  return rehearse(node, proposals, (length) => requestFor(encoded.slice(0, length)))
}
