// A proposal as another tool writes it. Each leaves out something that Shards' own file states.
import type { Address, Hex } from 'viem'
import { failure } from '../../core/errors'
import type { Payload } from '../../safe/hashes'
import type { SafeDomain } from '../../safe/state'
import { isAtLeast } from '../../safe/versions'
import type { SharedProposal } from '../proposal'

export type ForeignProposal = {
  /** What it was read from, as a sentence begins with it. */
  source: string
  /** Absent for a Safe older than 1.3.0, whose hashes name no chain, unless a link names it. */
  chainId?: number
  safe: Address
  /** Whether the chain is part of its hash, as it is from Safe 1.3.0 on. A link does not tell. */
  hashesChain?: boolean
  payload: Payload
  /** `signer` is only the tool's word. */
  signatures: { signer: Address; data: Hex }[]
  context?: SharedProposal['context']
}

/** Completes it with what the chain says of its Safe. */
export function toProposal(
  { safe, hashesChain, payload, signatures, context }: ForeignProposal,
  { chainId, safeVersion }: Omit<SafeDomain, 'safe'>,
): SharedProposal {
  if (hashesChain === !isAtLeast(safeVersion, '1.3.0'))
    throw failure(
      'not-possible',
      `This proposal was made for a Safe ${hashesChain ? 'of version 1.3.0 or later' : 'older than 1.3.0'}, but the Safe is ${safeVersion}.`,
    )
  return { chainId, safe, safeVersion, payload, signatures: signatures.map(({ data }) => data), context }
}
