import * as z from 'zod/mini'
import { address, hex, uint } from '../core/schemas'
import { delegateSchema } from '../domain/delegates'
import { signerRefSchema as signer } from '../domain/requests'
import { memoSchema } from '../safe/payouts'
import { addDelegate, refreshDelegates, removeDelegate } from '../wallet/backends/delegates'
import { shareSignatures } from '../wallet/backends/shareSignatures'
import { discardProposal } from '../wallet/proposals/discardProposal'
import { askParent } from '../wallet/proposals/parentSafes'
import { requestTransaction } from '../wallet/requests/askUser'
import { executeReviewed, findObjections, proposeReviewed, signReviewed } from '../wallet/review/gate'
import { readHeadline, reviewSignable } from '../wallet/review/reviewSignable'
import { accepted, byId, calls, flag, ids, maybeText, methods, signable, text } from './inputs'

/** The commands that make, review, sign and share a proposal, and the schema of each one's input. */
export const proposalCommands = {
  addDelegate,
  askParent,
  discardProposal,
  executeProposals: executeReviewed,
  findObjections,
  propose: proposeReviewed,
  readHeadline,
  refreshDelegates,
  removeDelegate,
  requestTransaction,
  reviewSignable,
  shareSignatures,
  signProposal: signReviewed,
}

const heldAs = z.optional(hex)

export const proposalInputs = {
  addDelegate: z.object({ safe: text, delegate: address, label: text, signer }),
  askParent: z.object({ id: text, parent: text, how: z.enum(['sign', 'approve']) }),
  discardProposal: byId,
  executeProposals: z.object({ ids, signer, accepted }),
  findObjections: z.object({ ids }),
  propose: z.object({
    request: text,
    signable,
    note: maybeText,
    accepted,
    action: z.union([
      z.object({ kind: z.enum(['sign', 'execute']), signer, asDelegate: flag }),
      z.object({ kind: z.enum(['keep', 'share']) }),
    ]),
  }),
  readHeadline: z.object({
    about: z.union([text, z.object({ signable, methods, heldAs })]),
    depth: z.enum(['stored', 'words', 'gate']),
  }),
  refreshDelegates: z.object({ safe: text }),
  removeDelegate: z.object({ safe: text, entry: delegateSchema, signer }),
  requestTransaction: z.object({
    safe: text,
    calls,
    nonce: z.optional(uint),
    methods,
    memos: z.optional(z.array(memoSchema)),
    replaces: maybeText,
  }),
  reviewSignable: z.object({
    signable,
    request: maybeText,
    heldAs,
    depth: z.enum(['stored', 'words', 'checks']),
  }),
  shareSignatures: z.object({ id: text, release: flag }),
  signProposal: z.object({ id: text, signer, asDelegate: flag, accepted }),
}
