import * as z from 'zod/mini'
import { address } from '../core/schemas'
import { signerRefSchema } from '../domain/requests'
import { childSchema } from '../safe/children'
import { ownerProofSchema } from '../safe/keyProof'
import { addProof } from '../wallet/proofs/addProof'
import { proveKey } from '../wallet/proofs/proveKey'
import { requestSafeProof, takeSafeProof } from '../wallet/proofs/proveSafe'
import { readNewOwners, readProofs } from '../wallet/proofs/readProofs'
import { byId, pasted, safeRef, signable } from './inputs'

/** The commands for owners' proofs of their keys, and the schema of each one's input. */
export const proofCommands = {
  addProof,
  proveKey,
  readNewOwners,
  readProofs,
  requestSafeProof,
  takeSafeProof,
}

const { date } = ownerProofSchema.shape

export const proofInputs = {
  addProof: z.extend(pasted, { asked: z.optional(z.extend(safeRef, { owner: address })) }),
  proveKey: z.extend(safeRef, { date, signer: signerRefSchema }),
  readNewOwners: z.object({ signable, children: z.optional(z.array(childSchema)) }),
  readProofs: z.extend(safeRef, { owners: z.array(address) }),
  requestSafeProof: z.extend(safeRef, { owner: address, date }),
  takeSafeProof: byId,
}
