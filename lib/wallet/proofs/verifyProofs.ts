import { signedByContracts } from '../../node/contractProofs'
import { isSignedByKey, type KeyProof } from '../../safe/keyProof'
import { type Engine, nodeOf } from '../engine'

/** Those among one chain's proofs that hold now. The node is asked only about those that no key has signed. */
export async function verifyProofs(engine: Engine, proofs: readonly KeyProof[]): Promise<KeyProof[]> {
  const isByKey = await Promise.all(proofs.map(isSignedByKey))
  const rest = proofs.filter((_, index) => !isByKey[index])
  const byContracts = rest[0] ? await signedByContracts(nodeOf(engine, rest[0].chainId), rest) : []
  return proofs.filter((proof, index) => isByKey[index] || byContracts.includes(proof))
}
