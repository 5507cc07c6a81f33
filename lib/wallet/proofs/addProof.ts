import type { Address } from 'viem'
import { day } from '../../core/constants'
import { invalid } from '../../core/errors'
import { isProofLink, readBareSignature, readProofLink } from '../../formats/proofLink'
import { dateAt, type KeyClaim, type KeyProof } from '../../safe/keyProof'
import { type SafeRef, safeIdOf } from '../../safe/state'
import type { Engine } from '../engine'
import { keepProofs } from './keepProofs'
import { verifyProofs } from './verifyProofs'

type Asked = SafeRef & { owner: Address }

/** A bare signature does not say on which day its text was copied, so each of these is tried. */
const daysToAnswer = 30

function fromSignature({ clock }: Engine, asked: Asked, text: string): KeyProof[] {
  const signature = readBareSignature(text)
  return Array.from({ length: daysToAnswer + 1 }, (_, ago) => ({
    ...asked,
    date: dateAt(clock.now() - ago * day),
    signature,
  }))
}

function fromLink({ store }: Engine, asked: Asked | undefined, text: string): KeyProof {
  const proof = readProofLink(text)
  const itsSafe = `the Safe ${proof.safe} on chain ${proof.chainId}`
  if (asked && safeIdOf(proof) !== safeIdOf(asked))
    throw invalid(`This proof is for ${itsSafe}, and not for this one.`)
  if (asked && proof.owner !== asked.owner)
    throw invalid(
      `This proof is for the account ${proof.owner}, and not for ${asked.owner}. Compare the two.`,
    )
  if (!asked && !store.safes.get(safeIdOf(proof)))
    throw invalid(`This proof is for ${itsSafe}, which is not in Shards.`)
  return proof
}

/** Takes a proof's link. Where one owner's proof was `asked` for, it takes no other, and a bare signature will do. */
export async function addProof(engine: Engine, input: { text: string; asked?: Asked }): Promise<KeyClaim> {
  const { asked } = input
  const text = input.text.trim()
  const isBare = asked && !isProofLink(text)
  const candidates = isBare ? fromSignature(engine, asked, text) : [fromLink(engine, asked, text)]
  const [proof] = await verifyProofs(engine, candidates)
  if (!proof)
    throw invalid(
      isBare
        ? `This is not a signature of that text by ${asked.owner}. It has to be signed exactly as it was copied, within the last ${daysToAnswer} days.`
        : `This proof is not signed by ${candidates[0]?.owner} for this Safe and network. It was changed, or its contract does not confirm it.`,
    )
  await keepProofs(engine, [proof])
  return proof
}
