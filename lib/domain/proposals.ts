import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'
import { includesAddress } from '../core/addresses'
import { address, chainId, hash, hex } from '../core/schemas'
import { hashesOf, payloadSchema } from '../safe/hashes'
import { messageSchema } from '../safe/messages'
import { isKnownTo, kindOf } from '../safe/signatures'
import { type SafeRef, type SafeState, safeIdOf } from '../safe/state'
import type { SafeTransaction } from '../safe/transactions'
import { safeVersions } from '../safe/versions'
import { contextSchema } from './context'
import { sharingSchema } from './sharing'
import { statusSchema } from './status'

const commonFields = {
  id: z.string(),
  chainId,
  safe: address,
  safeVersion: z.enum(safeVersions),
  payload: payloadSchema,
  /** The safeTxHash or safeMessageHash, computed here. */
  hash,
  status: statusSchema,
  sharing: sharingSchema,
  context: contextSchema,
  /** The sites that asked this browser for it, as the browser named them. */
  origins: z.array(z.string()),
  createdAt: z.number(),
  /** The message that this transaction signs on the chain. */
  signs: z.optional(messageSchema),
}

/** What the owners authorise. A payment from a spending limit has no nonce and no hash to sign, and is a `LimitPayment`. */
export const proposalSchema = z.discriminatedUnion('authorisedBy', [
  z.object({
    ...commonFields,
    authorisedBy: z.literal('owners'),
    /** Each was verified before it was stored. `shared` says that a backend has it. */
    signatures: z.array(z.object({ owner: address, data: hex, shared: z.boolean() })),
    /** It only gets the transaction into a server's queue, and counts for nothing on the chain. */
    delegateSignature: z.optional(z.object({ owner: address, data: hex })),
  }),
])

export type Proposal = z.infer<typeof proposalSchema>
export type ProposalStatus = Proposal['status']
export type TransactionProposal = Proposal & {
  payload: { kind: 'transaction'; transaction: SafeTransaction }
}

/** Before 1.3.0 one hash can be valid on several chains, so the hash alone is no id. */
export const proposalIdOf = (chainId: number, hash: Hex): string => `${chainId}:${hash.toLowerCase()}`

const trueHashes = new WeakMap<Proposal, Hex>()

/** Damaged typed data may give no hash at all. */
function hashOrNothing(proposal: Proposal): Hex {
  try {
    return hashesOf(proposal).hash
  } catch {
    return '0x'
  }
}

/** False when storage has damaged it, so that its fields no longer give the hash that its owners signed. */
export function isIntact(proposal: Proposal): boolean {
  const hash = trueHashes.get(proposal) ?? hashOrNothing(proposal)
  trueHashes.set(proposal, hash)
  return hash === proposal.hash && proposal.id === proposalIdOf(proposal.chainId, hash)
}

export const damagedTitle = 'A damaged proposal'

export const damagedText =
  'This proposal is damaged: its fields no longer give its hash. Open it again from a link or a file, or discard it.'

/** Nothing more can happen to it: its outcome is in a block that is final. */
export const isFinal = ({ status }: Proposal): boolean => 'final' in status && status.final === true

export const isTransaction = (proposal: Proposal): proposal is TransactionProposal =>
  proposal.payload.kind === 'transaction'
export const nonceOf = (proposal: TransactionProposal): bigint => proposal.payload.transaction.nonce
export const isPending = ({ status }: Proposal): boolean =>
  status.step === 'open' || status.step === 'sending' || status.step === 'sent'
export const belongsTo = (proposal: SafeRef, ref: SafeRef): boolean => safeIdOf(proposal) === safeIdOf(ref)

/** A removed owner's signature is kept, since the owner may return, but it does not count. Nor does a kind that the Safe cannot read. */
export const countedSignatures = (
  { signatures }: Pick<Proposal, 'signatures'>,
  { owners, version }: SafeState,
): Proposal['signatures'] =>
  signatures.filter(({ owner, data }) => owners.includes(owner) && isKnownTo(version, data))

/**
 * The Safe takes a sending owner's word for any hash. A chain transaction with no other signature in it therefore runs at
 * whatever nonce the Safe has when it is mined, and runs again if it is sent again.
 */
export const mayRunAtAnyNonce = ({ signatures }: Proposal, { threshold }: SafeState): boolean =>
  threshold === 1 || signatures.every(({ data }) => kindOf(data) === 'approval')

export const isConfirmed = (proposal: Proposal, state: SafeState): boolean =>
  countedSignatures(proposal, state).length >= state.threshold

export function missingOwners(proposal: Pick<Proposal, 'signatures'>, state: SafeState): Address[] {
  const counted = countedSignatures(proposal, state)
  return state.owners.filter((owner) => !counted.some((signature) => signature.owner === owner))
}

export const delegateOf = ({ delegateSignature, context }: Proposal): Address | undefined =>
  delegateSignature?.owner ?? context.delegate

/**
 * Anyone can write a name into a link, so it is given only for an owner whose signature is there. For a delegate's
 * proposal a server names the owner who added that delegate, who has proposed nothing.
 */
export const proposerOf = (proposal: Proposal): Address | undefined =>
  delegateOf(proposal)
    ? undefined
    : proposal.signatures.find(({ owner }) => owner === proposal.context.proposer)?.owner

/** An owner's key or a delegate's has signed it. An approval on the chain is neither, and no server takes one. */
export const hasPostableSignature = ({ signatures, delegateSignature }: Proposal): boolean =>
  delegateSignature !== undefined || signatures.some(({ data }) => kindOf(data) !== 'approval')

/** The transactions that can still run, in the order in which they would. */
export function queueOf(
  proposals: readonly Proposal[],
  safe: SafeRef & { state: SafeState },
): TransactionProposal[] {
  return proposals
    .filter(isTransaction)
    .filter(
      (proposal) => belongsTo(proposal, safe) && isPending(proposal) && nonceOf(proposal) >= safe.state.nonce,
    )
    .sort((a, b) => Number(nonceOf(a) - nonceOf(b)) || a.createdAt - b.createdAt)
}

/** True once the Safe has been upgraded to a version that hashes it otherwise, so that its signatures are worth nothing. */
export const isVoid = (proposal: Proposal, { version }: SafeState): boolean =>
  proposal.safeVersion !== version && hashesOf({ ...proposal, safeVersion: version }).hash !== proposal.hash

/** Nobody is asked to sign or execute it, and it holds no nonce. */
export const isSetAside = (proposal: Proposal, state: SafeState): boolean =>
  proposal.status.step === 'open' && (proposal.sharing.step === 'withdrawn' || isVoid(proposal, state))

/** The queue without what is withdrawn or void. */
export const liveQueueOf = (
  proposals: readonly Proposal[],
  safe: SafeRef & { state: SafeState },
): TransactionProposal[] => queueOf(proposals, safe).filter((proposal) => !isSetAside(proposal, safe.state))

/** The other transactions that could take the nonce of `signable`. */
export function rivalsOf(
  proposals: readonly Proposal[],
  safe: SafeRef & { state: SafeState },
  { payload, hash }: Pick<Proposal, 'payload' | 'hash'>,
): TransactionProposal[] {
  if (payload.kind !== 'transaction') return []
  const { nonce } = payload.transaction
  const sameNonce = proposals.filter((each) => isTransaction(each) && nonceOf(each) === nonce)
  return liveQueueOf(sameNonce, safe).filter((each) => each.hash !== hash)
}

/** The first free nonce. One past the highest would be stuck behind any gap. */
export function recommendedNonce(
  proposals: readonly Proposal[],
  safe: SafeRef & { state: SafeState },
): bigint {
  const taken = new Set(
    proposals
      .filter(isTransaction)
      .filter((proposal) => belongsTo(proposal, safe) && !isSetAside(proposal, safe.state))
      .map(nonceOf),
  )
  let nonce = safe.state.nonce
  while (taken.has(nonce)) nonce++
  return nonce
}

/** What the holder of `accounts` can do to move a proposal on. */
export function taskFor(
  proposal: Proposal,
  state: SafeState,
  accounts: readonly Address[],
): 'sign' | 'execute' | undefined {
  if (proposal.status.step !== 'open' || (isTransaction(proposal) && nonceOf(proposal) < state.nonce))
    return undefined
  if (isSetAside(proposal, state)) return undefined
  if (!isConfirmed(proposal, state))
    return missingOwners(proposal, state).some((owner) => includesAddress(accounts, owner))
      ? 'sign'
      : undefined
  const isNext = isTransaction(proposal) && nonceOf(proposal) === state.nonce
  return isNext && state.owners.some((owner) => includesAddress(accounts, owner)) ? 'execute' : undefined
}
