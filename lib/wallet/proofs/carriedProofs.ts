import { proofIdOf } from '../../domain/keyProofs'
import { proofsIn, type SharedProposal } from '../../formats/proposal'
import type { KeyProof } from '../../safe/keyProof'
import type { Engine } from '../engine'
import { verifyProofs } from './verifyProofs'

/** The proofs in a link or a file that are worth keeping, and a warning for each false one. None replaces a later one. */
export async function carriedProofs(
  engine: Engine,
  proposal: SharedProposal,
): Promise<{ proofs: KeyProof[]; warnings: string[] }> {
  const carried = proofsIn(proposal)
  const valid = await verifyProofs(engine, carried)
  const knownDate = (proof: KeyProof): string =>
    engine.store.keyProofs.get(proofIdOf(proof, proof.owner))?.date ?? ''
  return {
    proofs: valid.filter((proof) => proof.date >= knownDate(proof)),
    warnings: carried
      .filter((proof) => !valid.includes(proof))
      .map(
        ({ owner }) =>
          `A proof of a key was left out: it is no valid signature by ${owner} for this Safe and network.`,
      ),
  }
}
