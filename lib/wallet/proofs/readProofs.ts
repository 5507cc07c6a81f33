import type { Address } from 'viem'
import { CodedError, messageOf } from '../../core/errors'
import { type KeyStanding, proofIdOf } from '../../domain/keyProofs'
import { signedByContracts } from '../../node/contractProofs'
import type { Content } from '../../safe/children'
import type { Signable } from '../../safe/hashes'
import { isSignedByKey } from '../../safe/keyProof'
import { type NewOwner, newOwnersIn } from '../../safe/newOwners'
import type { SafeRef } from '../../safe/state'
import { type Engine, nodeOf } from '../engine'

async function standingOf(engine: Engine, chainId: number, { safe, owner }: NewOwner): Promise<KeyStanding> {
  const kept = engine.store.keyProofs.get(proofIdOf({ chainId, safe }, owner))
  if (!kept) return { safe, owner, proof: 'none' }
  const { date, signature } = kept
  // The text is made from the question, so a row that is filed under another Safe proves nothing.
  const proof = { chainId, safe, owner, date, signature }
  if (await isSignedByKey(proof)) return { safe, owner, proof: 'valid', by: 'key', date, signature }
  try {
    const [confirmed] = await signedByContracts(nodeOf(engine, chainId), [proof])
    return confirmed
      ? { safe, owner, proof: 'valid', by: 'contract', date, signature }
      : { safe, owner, proof: 'void' }
  } catch (error) {
    if (!(error instanceof CodedError)) throw error
    return { safe, owner, proof: 'unchecked', reason: messageOf(error) }
  }
}

export const readProofs = (
  engine: Engine,
  { chainId, safe, owners }: SafeRef & { owners: Address[] },
): Promise<KeyStanding[]> => Promise.all(owners.map((owner) => standingOf(engine, chainId, { safe, owner })))

/** For the review. It stands beside the risks, and the judge never sees it. */
export const readNewOwners = (
  engine: Engine,
  { signable, children }: { signable: Signable; children?: Content[] },
): Promise<KeyStanding[]> =>
  Promise.all(newOwnersIn(signable, children).map((each) => standingOf(engine, signable.chainId, each)))
