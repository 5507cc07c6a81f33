// Whether co-owners can see what was signed here.
import { type Chain, usesServer, usesService } from '../core/chains'
import type { Payload } from '../safe/hashes'
import { kindOf } from '../safe/signatures'
import type { SafeState } from '../safe/state'
import { countedSignatures, isPending, type Proposal } from './proposals'
import { isRefusedForGood, problemOf, waitsForRelease } from './sharing'

/** `willRetry` says that Shards posts it by itself when it can. */
export type Reach =
  { step: 'sharing' } | { step: 'not-shared'; why: string; willRetry: boolean } | { step: 'withdrawn' }

const noServiceUrl = 'This network is set to the Transaction Service alone, and has no URL for one.'

/** Nothing when all is shared, or the team has chosen to share by link alone. */
export function reachOf(proposal: Proposal, state: SafeState, chain: Chain): Reach | undefined {
  const { sharing } = proposal
  if (!isPending(proposal)) return undefined
  if (sharing.step === 'withdrawn') return proposal.status.step === 'open' ? sharing : undefined
  // An approval is on the chain, where co-owners find it.
  const isUnshared = countedSignatures(proposal, state).some(
    ({ shared, data }) => !shared && kindOf(data) !== 'approval',
  )
  if (!isUnshared || chain.backend === 'none') return undefined
  if (!usesServer(chain)) return { step: 'not-shared', why: noServiceUrl, willRetry: false }
  const why =
    problemOf(sharing) ??
    (sharing.step === 'held'
      ? 'It came from a link, a file or a backup, so it is shared with co-owners only if you say so.'
      : undefined)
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
