// Whether co-owners can see what was signed here.
import type { Address } from 'viem'
import { type Chain, usesServer, usesService } from '../core/chains'
import type { Payload } from '../safe/hashes'
import { kindOf, type OwnerSignature } from '../safe/signatures'
import type { SafeState } from '../safe/state'
import type { Carried } from './children'
import {
  countedSignatures,
  hasPostableSignature,
  isConfirmed,
  isPending,
  isTransaction,
  type Proposal,
} from './proposals'
import { isListed, isRefusedForGood, problemOf, waitsForRelease } from './sharing'

/** `willRetry` says that Shards posts it by itself when it can. `unsigned` can leave this browser only by link or file. */
export type Reach =
  | { step: 'sharing' }
  | { step: 'not-shared'; why: string; willRetry: boolean }
  | { step: 'unsigned' }
  /** It is signed, and of a kind that this network's servers never take. */
  | { step: 'link-only'; why: string }
  /** A server has this proposal, but not the child Safe's that it signs for. */
  | { step: 'child-not-shared'; why: string; mayPost: boolean }
  | { step: 'withdrawn' }

const noServiceUrl = 'This network is set to the Transaction Service alone, and has no URL for one.'

/** What a server lacks. A delegate's signature is needed only while no owner's can list the transaction. */
export function signaturesToPost(proposal: Proposal, state: SafeState): OwnerSignature[] {
  const { delegateSignature, sharing } = proposal
  const unshared = countedSignatures(proposal, state).filter(({ shared }) => !shared)
  return unshared.length === 0 && delegateSignature && !isListed(sharing) ? [delegateSignature] : unshared
}

/** Those that a server lacks. They go when their parent does, unless they wait for the user's word. */
export const childrenToPost = ({ context }: Proposal, isReleased: boolean): Carried[] =>
  (context.children ?? []).filter(
    ({ sharing }) =>
      !isListed(sharing) && (isReleased || !(waitsForRelease(sharing) || isRefusedForGood(sharing))),
  )

/** The owner in whose name a server is given a transaction that has only approvals on the chain. */
export const approverToName = (proposal: Proposal, state: SafeState): Address | undefined =>
  isTransaction(proposal) && !isListed(proposal.sharing) && !hasPostableSignature(proposal)
    ? countedSignatures(proposal, state)[0]?.owner
    : undefined

function reachOfChildren({ sharing, context }: Proposal): Reach | undefined {
  const child = context.children?.find((each) => each.source === 'self' && !isListed(each.sharing))
  if (!child || !isListed(sharing)) return undefined
  const why = waitsForRelease(child.sharing)
    ? 'It goes to the server only if you say so.'
    : problemOf(child.sharing)
  return why
    ? { step: 'child-not-shared', why, mayPost: child.payload.kind === 'transaction' }
    : { step: 'sharing' }
}

function isUnsignedHere(proposal: Proposal, state: SafeState): boolean {
  const { sharing, status } = proposal
  const isMadeHere = sharing.step === 'unlisted' || (sharing.step === 'held' && sharing.isPrepared === true)
  const isUntried = status.step === 'open' && !status.setback
  return isMadeHere && isUntried && !hasPostableSignature(proposal) && !isConfirmed(proposal, state)
}

function whyHeld({ sharing, context }: Proposal): string | undefined {
  if (sharing.step !== 'held') return undefined
  const past = sharing.isPrepared
    ? 'was prepared to go by link or file'
    : 'came from a link, a file or a backup'
  return `It ${past}, so it is shared with co-owners only if you say so.${context.notes ? ' That makes its note public.' : ''}`
}

/** Nothing when all is shared, in a rehearsal, or if the team has chosen to share what is signed by link alone. */
export function reachOf(proposal: Proposal, state: SafeState, chain: Chain): Reach | undefined {
  const { sharing } = proposal
  if (!isPending(proposal) || chain.rehearsal) return undefined
  if (sharing.step === 'withdrawn') return proposal.status.step === 'open' ? sharing : undefined
  if (isUnsignedHere(proposal, state)) return { step: 'unsigned' }
  // An approval is on the chain, where co-owners find it.
  const unshared = signaturesToPost(proposal, state)
    .map(({ data }) => kindOf(data))
    .filter((kind) => kind !== 'approval')
  if (chain.backend === 'none') return undefined
  if (unshared.length === 0) return usesServer(chain) ? reachOfChildren(proposal) : undefined
  if (!usesServer(chain)) return { step: 'not-shared', why: noServiceUrl, willRetry: false }
  const refusal = foreseenRefusal(chain, proposal.payload, false)
  if (refusal) return { step: 'link-only', why: refusal }
  if (isRefusedForGood(sharing) && !usesService(chain) && unshared.every((kind) => kind === 'contract'))
    return { step: 'link-only', why: "The gateway refuses a Safe's signature." }
  const why = problemOf(sharing) ?? whyHeld(proposal)
  if (!why) return { step: 'sharing' }
  return { step: 'not-shared', why, willRetry: !waitsForRelease(sharing) && !isRefusedForGood(sharing) }
}

/** Why a backend is going to refuse this, where that can be told before anyone signs. */
export function foreseenRefusal(chain: Chain, payload: Payload, deploys: boolean): string | undefined {
  if (!usesServer(chain)) return undefined
  if (payload.kind === 'message')
    return ['text', 'typed'].includes(payload.message.kind)
      ? undefined
      : "Safe's servers take only text and typed data."
  return deploys && payload.transaction.operation === 1 && !usesService(chain)
    ? 'The gateway refuses the delegate call that deploys a contract.'
    : undefined
}
