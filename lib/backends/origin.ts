import { siteToShare } from '../domain/context'
import { mainNote } from '../domain/notes'
import type { Proposal } from '../domain/proposals'
import { writeOriginField } from '../formats/origin'

export const originToPost = (proposal: Pick<Proposal, 'payload' | 'context'>): string =>
  writeOriginField(proposal.payload.kind, {
    site: siteToShare(proposal),
    note: mainNote(proposal.context)?.text,
  })
