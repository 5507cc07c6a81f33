import type { Address } from 'viem'
import { CodedError, messageOf } from '../../core/errors'
import { type KeyStanding, proofIdOf } from '../../domain/keyProofs'
import { signedByContracts } from '../../node/contractProofs'
import type { Signable } from '../../safe/hashes'
import { isSignedByKey } from '../../safe/keyProof'
import { newOwnersIn } from '../../safe/newOwners'
import type { SafeRef } from '../../safe/state'
import { type Engine, nodeOf } from '../engine'

async function standingOf(engine: Engine, { chainId, safe }: SafeRef, owner: Address): Promise<KeyStanding> {
  const kept = engine.store.keyProofs.get(proofIdOf({ chainId, safe }, owner))
  if (!kept) return { owner, proof: 'none' }
  const { date, signature } = kept
  // The text is made from the question, so a row that is filed under another Safe proves nothing.
  const proof = { chainId, safe, owner, date, signature }
  if (await isSignedByKey(proof)) return { owner, proof: 'valid', by: 'key', date, signature }
  try {
    const [confirmed] = await signedByContracts(nodeOf(engine, chainId), [proof])
    return confirmed ? { owner, proof: 'valid', by: 'contract', date, signature } : { owner, proof: 'void' }
  } catch (error) {
    if (!(error instanceof CodedError)) throw error
    return { owner, proof: 'unchecked', reason: messageOf(error) }
  }
}

export const readProofs = (engine: Engine, input: SafeRef & { owners: Address[] }): Promise<KeyStanding[]> =>
  Promise.all(input.owners.map((owner) => standingOf(engine, input, owner)))

/** For the review. It stands beside the risks, and the judge never sees it. */
export const readNewOwners = (engine: Engine, { signable }: { signable: Signable }): Promise<KeyStanding[]> =>
  readProofs(engine, { chainId: signable.chainId, safe: signable.safe, owners: newOwnersIn(signable) })
