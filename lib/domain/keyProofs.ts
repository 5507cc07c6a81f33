import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'
import { day } from '../core/constants'
import { chainId } from '../core/schemas'
import type { SharedProposal } from '../formats/proposal'
import type { Signable } from '../safe/hashes'
import { claimIn, type KeyClaim, ownerProofSchema } from '../safe/keyProof'
import { type NewOwner, newOwnersIn } from '../safe/newOwners'
import { type SafeRef, safeIdOf } from '../safe/state'

/** One for each Safe and owner. A contract can take its word back, so a proof is verified again whenever it is shown. */
export const keyProofSchema = z.extend(ownerProofSchema, { id: z.string(), chainId })

export type KeptProof = z.infer<typeof keyProofSchema>

export const proofIdOf = (ref: SafeRef, owner: Address): string => `${safeIdOf(ref)} ${owner}`

/** `void` is a proof that no longer holds, and `unchecked` a contract's, while the node cannot be asked. */
export type KeyStanding = NewOwner &
  (
    | { proof: 'none' }
    | { proof: 'void' }
    | { proof: 'unchecked'; reason: string }
    | { proof: 'valid'; by: 'key' | 'contract'; date: string; signature: Hex }
  )

/** After this long, a signature no longer says that its key is at hand. */
export const quietDays = 90

export const isLongAgo = (time: number, now: number): boolean => now - time > quietDays * day

/** Adds the proofs of the owners that it brings in, for a link or a file. */
export function withProofs(shared: SharedProposal, kept: readonly KeptProof[]): SharedProposal {
  const wanted = newOwnersIn(shared, shared.context?.children).map(({ safe, owner }) =>
    proofIdOf({ chainId: shared.chainId, safe }, owner),
  )
  const proofs = kept
    .filter(({ id }) => wanted.includes(id))
    .map(({ safe, owner, date, signature }) => ({ safe, owner, date, signature }))
  return { ...shared, context: { ...shared.context, proofs } }
}

/** What a Safe claims by signing this, if it is the text by which that Safe proves itself. */
export function claimOf({ chainId, safe, payload }: Signable): KeyClaim | undefined {
  const claim =
    payload.kind === 'message' && payload.message.kind === 'text' ? claimIn(payload.message.text) : undefined
  return claim?.owner === safe && claim.chainId === chainId ? claim : undefined
}
