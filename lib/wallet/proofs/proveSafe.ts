// A Safe that is to own another proves itself with a message, which its own owners review and sign like any other.
import { failure } from '../../core/errors'
import { claimOf } from '../../domain/keyProofs'
import { countedSignatures } from '../../domain/proposals'
import { writeProofLink } from '../../formats/proofLink'
import { hasValidator } from '../../safe/contractOwners'
import { type KeyClaim, proofText } from '../../safe/keyProof'
import { pack } from '../../safe/signatures'
import { type Engine, proposalOf, safeOf } from '../engine'
import { requestOwn } from '../requests/askUser'
import { keepProofs } from './keepProofs'
import { verifyProofs } from './verifyProofs'

/** Returns the id of the request to review. */
export async function requestSafeProof(engine: Engine, claim: KeyClaim): Promise<string> {
  const { id, state } = safeOf(engine, { chainId: claim.chainId, safe: claim.owner })
  if (hasValidator(state, 'hash') === false && hasValidator(state, 'bytes') === false)
    throw failure(
      'not-possible',
      'This Safe has no fallback handler that signs messages, so it can give no proof.',
    )
  return requestOwn(engine, {
    kind: 'message',
    safe: id,
    reply: 'id',
    message: { kind: 'text', text: proofText(claim) },
  })
}

/** Turns the message, once enough owners have signed it, into the proof. Returns its link. */
export async function takeSafeProof(engine: Engine, { id }: { id: string }): Promise<string> {
  const proposal = proposalOf(engine, id)
  const claim = claimOf(proposal)
  if (!claim) throw failure('not-possible', 'This proposal is no proof by its Safe.')
  const signature = pack(countedSignatures(proposal, safeOf(engine, proposal).state))
  const [proof] = await verifyProofs(engine, [{ ...claim, signature }])
  if (!proof)
    throw failure('not-possible', 'The Safe does not accept these signatures, so they are no proof yet.')
  await keepProofs(engine, [proof])
  return writeProofLink(proof)
}
