import { proofIdOf } from '../../domain/keyProofs'
import type { KeyProof } from '../../safe/keyProof'
import type { Engine } from '../engine'

/** Stores verified proofs, each in place of its owner's last one. */
export const keepProofs = ({ store }: Engine, proofs: readonly KeyProof[]): Promise<void> =>
  store.commit(({ keyProofs }) => {
    for (const { chainId, safe, owner, date, signature } of proofs)
      keyProofs.put({ id: proofIdOf({ chainId, safe }, owner), chainId, safe, owner, date, signature })
  })
