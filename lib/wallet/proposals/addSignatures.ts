import { compareAddresses } from '../../core/addresses'
import { withProposer } from '../../domain/context'
import type { Proposal } from '../../domain/proposals'
import { kindOf, type SignatureKind } from '../../safe/signatures'
import type { CommitOptions } from '../../storage/store'
import type { Engine } from '../engine'

type Signatures = Proposal['signatures']

// A key's signature stays valid for good and gateways take it; a contract's can lapse.
const rank: Record<SignatureKind, number> = { 'typed-data': 0, approval: 1, 'eth-sign': 2, contract: 3 }

/** One signature for each owner. The result does not depend on the order or the number of merges. */
export function mergeSignatures(...lists: Signatures[]): Signatures {
  const all = lists
    .flat()
    .sort(
      (a, b) =>
        compareAddresses(a.owner, b.owner) ||
        rank[kindOf(a.data)] - rank[kindOf(b.data)] ||
        Number(a.data > b.data) - Number(a.data < b.data),
    )
  return all
    .filter(({ owner }, index) => all[index - 1]?.owner !== owner)
    .map((best) => ({ ...best, shared: all.some(({ owner, shared }) => shared && owner === best.owner) }))
}

/** The caller has verified `signatures`. */
export const addSignatures = (
  { store }: Engine,
  id: string,
  signatures: Signatures,
  options?: CommitOptions,
): Promise<void> =>
  store.commit(async ({ proposals }) => {
    await proposals.recall(id)
    proposals.patch(id, (proposal) => ({
      signatures: mergeSignatures(proposal.signatures, signatures),
      context:
        proposal.sharing.step === 'draft'
          ? withProposer(proposal.context, signatures[0]?.owner)
          : proposal.context,
    }))
  }, options)
