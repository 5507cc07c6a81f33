// What `inspect` reports of a new owner's proof, alone or within a proposal.
import type { Address } from 'viem'
import { invalid } from '../core/errors'
import { isSignedByKey, type KeyProof, proofText } from '../safe/keyProof'
import { type NewOwner, newOwnersIn } from '../safe/newOwners'
import { proofsIn, type SharedProposal } from './proposal'
import type { Surroundings } from './surroundings'

/** `unconfirmed` is no signature by the owner's key, with no node to ask whether it is a contract's. */
type Verdict = 'valid' | 'invalid' | 'unconfirmed' | 'none'

type Reported = NewOwner & { proof: Verdict; date?: string }

async function verdictOn(proof: KeyProof, { connect }: Surroundings): Promise<Verdict> {
  if (await isSignedByKey(proof)) return 'valid'
  if (!connect) return 'unconfirmed'
  return (await (await connect()).isSignedByContract(proof)) ? 'valid' : 'invalid'
}

const faults: Record<Exclude<Verdict, 'valid'>, (owner: Address) => string> = {
  none: (owner) => `The new owner ${owner} has given no proof of their key.`,
  invalid: (owner) => `The proof is not signed by ${owner} for this Safe and chain.`,
  unconfirmed: (owner) =>
    `The proof is not signed by the key of ${owner} for this Safe and chain. If that is a contract, --node can ask it.`,
}

const warningsOn = ({ owner, proof }: Reported): string[] => (proof === 'valid' ? [] : [faults[proof](owner)])

export async function examineProof(proof: KeyProof, around: Surroundings): Promise<Record<string, unknown>> {
  const { chainId, safe, owner, date } = proof
  const verdict = await verdictOn(proof, around)
  if (verdict === 'invalid') throw invalid(faults.invalid(owner))
  const warnings = warningsOn({ safe, owner, proof: verdict })
  return { kind: 'key-proof', chainId, safe, owner, date, text: proofText(proof), proof: verdict, warnings }
}

export async function examineNewOwners(
  proposal: SharedProposal,
  around: Surroundings,
): Promise<{ newOwners: Reported[]; warnings: string[] }> {
  const proofs = proofsIn(proposal)
  const newOwners: Reported[] = []
  for (const { safe, owner } of newOwnersIn(proposal, proposal.context?.children)) {
    const proof = proofs.find((each) => each.safe === safe && each.owner === owner)
    newOwners.push({ safe, owner, proof: proof ? await verdictOn(proof, around) : 'none', date: proof?.date })
  }
  return { newOwners, warnings: newOwners.flatMap(warningsOn) }
}
