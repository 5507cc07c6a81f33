import type { Hex } from 'viem'
import { failure } from '../../core/errors'
import { toJson } from '../../core/json'
import { countedSignatures, isConfirmed, type Proposal } from '../../domain/proposals'
import { confirmSignatures } from '../../node/ownerSignatures'
import { refusalOf } from '../../node/safeValidator'
import { digestOf, type Message } from '../../safe/messages'
import { pack } from '../../safe/signatures'
import { safeIdOf } from '../../safe/state'
import { carryOn } from '../diagnostics/log'
import { type Engine, nodeOf, safeOf } from '../engine'
import { refreshSafe } from '../safes/refreshSafe'

type Verdict = { result: Hex } | { error: Error }

async function askSafe(engine: Engine, proposal: Proposal, message: Message): Promise<Verdict | undefined> {
  const { state } = safeOf(engine, proposal)
  const { chainId, safe, payload, status } = proposal
  const isOnChain = payload.kind === 'transaction'
  if (isOnChain ? status.step !== 'executed' : !isConfirmed(proposal, state)) return undefined
  const node = nodeOf(engine, chainId)
  const held = isOnChain ? [] : countedSignatures(proposal, state)
  const valid = await confirmSignatures(node, proposal, held, state.fallbackHandler)
  // A message that was signed on the chain is valid with the empty signature.
  const signature = pack(valid.length >= state.threshold ? valid : held)
  const since = 'block' in status ? status.block : state.block
  const refusal = await refusalOf(node, { safe, digest: digestOf(message), signature, since })
  if (!refusal) return { result: signature }
  // New owners or a new threshold may be all that is wrong, and then the message only needs more signatures.
  const { state: now } = await refreshSafe(engine, safeIdOf(proposal))
  if (toJson([now.owners, now.threshold]) !== toJson([state.owners, state.threshold]))
    return askSafe(engine, proposal, message)
  return {
    error: failure(
      'would-fail',
      `The owners signed, but the Safe's own isValidSignature refuses the signature: ${refusal}.`,
    ),
  }
}

/**
 * The Safe's signature of `message`, once the Safe itself accepts it. `proposal` is that message, or the
 * transaction that signs it on the chain. Nothing means "not yet": owners are missing, or the node cannot tell.
 */
export const finishedSignature = (
  engine: Engine,
  proposal: Proposal,
  message: Message,
): Promise<Verdict | undefined> =>
  askSafe(engine, proposal, message).catch(
    carryOn(engine, "checking a message's signature", 'node-unreachable', 'rate-limited'),
  )
