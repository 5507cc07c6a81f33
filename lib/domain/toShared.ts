import type { SharedProposal } from '../formats/proposal'
import { siteToShare } from './context'
import { mainNote } from './notes'
import { type Proposal, proposerOf } from './proposals'

/** What goes into a link or a file. */
export function toShared(proposal: Proposal): SharedProposal {
  const { chainId, safe, safeVersion, payload, signatures, signs } = proposal
  return {
    chainId,
    safe,
    safeVersion,
    payload,
    signatures: signatures.map(({ data }) => data),
    context: {
      site: siteToShare(proposal),
      note: mainNote(proposal.context)?.text,
      proposer: proposerOf(proposal),
      signs,
      methods: proposal.context.methods,
      memos: proposal.context.memos,
      children: proposal.context.children,
    },
  }
}
