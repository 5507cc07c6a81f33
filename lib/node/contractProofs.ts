import { type Hex, hashMessage, keccak256 } from 'viem'
import { magicValue } from '../core/constants'
import { bytesValidatorAbi } from '../safe/abi'
import { type KeyProof, proofText } from '../safe/keyProof'
import { mapRead, read, readAll } from './lens'
import type { Node } from './node'
import { acceptsSignature } from './ownerSignatures'

const digestOf = (proof: KeyProof): Hex => hashMessage(proofText(proof))

/** Both forms of `isValidSignature` are tried, since a Safe older than 1.3.0 has only that of EIP-1271's draft. */
async function acceptedAmong(
  node: Node,
  proofs: readonly KeyProof[],
  hashOf: (proof: KeyProof) => Hex,
): Promise<KeyProof[]> {
  if (proofs.length === 0) return []
  const questions = proofs.flatMap((proof) => [
    acceptsSignature(proof.owner, hashOf(proof), proof.signature),
    mapRead(
      read(proof.owner, bytesValidatorAbi, 'isValidSignature', [hashOf(proof), proof.signature]),
      (magic) => magic === magicValue.bytes,
    ),
  ])
  const answers = await readAll(node, questions)
  return proofs.filter((_, index) => answers[index * 2] || answers[index * 2 + 1])
}

/** The proofs that their owners, being contracts, confirm now. One that confirms another text as well has proved nothing. */
export async function signedByContracts(node: Node, proofs: readonly KeyProof[]): Promise<KeyProof[]> {
  const accepted = await acceptedAmong(node, proofs, digestOf)
  const careless = await acceptedAmong(node, accepted, (proof) => keccak256(digestOf(proof)))
  return accepted.filter((proof) => !careless.includes(proof))
}
