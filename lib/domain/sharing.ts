import * as z from 'zod/mini'

/** Why the last attempt to post a signature failed. */
const problem = z.optional(z.string())
/** The backend refused the proposal itself, so only the user can ask for another try. */
const isFinal = z.optional(z.boolean())

/** Where a proposal stands with the backends. */
export const sharingSchema = z.discriminatedUnion('step', [
  // Stored only so that a wallet could be asked. It goes again if nothing comes of that.
  z.object({ step: z.literal('draft') }),
  // It travels by file or link, so it goes to a backend only when the user says so.
  z.object({
    step: z.literal('held'),
    /** It was made here, to leave unsigned by link or file. */
    isPrepared: z.optional(z.boolean()),
  }),
  // It was signed against a fork, and waits for the user's word too.
  z.object({ step: z.literal('trial'), problem: z.string(), isListed: z.boolean() }),
  z.object({ step: z.literal('unlisted'), problem, isFinal }),
  z.object({ step: z.literal('listed'), problem, isFinal }),
  // A backend had it, and now knows nothing of it. Its proposer can delete it there.
  z.object({ step: z.literal('withdrawn') }),
])

export type Sharing = z.infer<typeof sharingSchema>

export type SharingEvent =
  /** An owner signed it, or a wallet sent it. */
  | { name: 'committed' }
  | { name: 'released' }
  | { name: 'seen-in-backend' }
  | { name: 'gone-from-backend' }
  | { name: 'posted' }
  | { name: 'not-posted'; problem: string; isFinal?: boolean }
  | { name: 'found-on-fork'; problem: string }

/** A backend knows of it, and so co-owners may. */
export const isListed = (sharing: Sharing): boolean =>
  sharing.step === 'listed' || (sharing.step === 'trial' && sharing.isListed)

export const waitsForRelease = ({ step }: Sharing): boolean =>
  step === 'held' || step === 'trial' || step === 'withdrawn'

export const problemOf = (sharing: Sharing): string | undefined =>
  'problem' in sharing ? sharing.problem : undefined

export const isRefusedForGood = (sharing: Sharing): boolean =>
  'isFinal' in sharing && sharing.isFinal === true

export function nextSharing(sharing: Sharing, event: SharingEvent): Sharing {
  const step = isListed(sharing) ? 'listed' : 'unlisted'
  switch (event.name) {
    case 'committed':
      return sharing.step === 'draft' ? { step } : sharing
    case 'released':
      return waitsForRelease(sharing) ? { step } : sharing
    case 'seen-in-backend':
      if (sharing.step === 'trial') return { ...sharing, isListed: true }
      return sharing.step === 'listed' ? sharing : { step: 'listed' }
    case 'gone-from-backend':
      return isListed(sharing) ? { step: 'withdrawn' } : sharing
    case 'posted':
      return { step: 'listed' }
    case 'not-posted':
      return { step, problem: event.problem, isFinal: event.isFinal }
    case 'found-on-fork':
      return { step: 'trial', problem: event.problem, isListed: isListed(sharing) }
  }
}
