// How far the watchdog has come with a Safe. Its alarms are stored in the commit that moves this on, so none comes twice.
import * as z from 'zod/mini'
import { day } from '../../core/constants'
import { hash, uint } from '../../core/schemas'
import { grouped } from '../../core/text'
import { type Control, compareControl, controlOf, controlSchema } from '../../safe/control'
import { type AddedSafe, stuckSince } from '../safes'

const viewSchema = z.object({
  control: controlSchema,
  nonce: uint,
  block: uint,
  /** When the node told it. */
  at: z.number(),
  /** Why it cannot be read as a Safe. Only the singleton is then current. */
  fault: z.optional(z.string()),
})

/** A Safe at one block, as far as the watchdog cares. */
export type View = z.infer<typeof viewSchema>

export const checkpointSchema = z.object({
  id: z.string(),
  /** Every change of control up to this has been told. */
  told: viewSchema,
  /** The first block in which a module's act may still be untold. */
  actsFrom: uint,
  /** Since when the node has refused to give logs, so that no module's act is seen. */
  blindSince: z.optional(z.number()),
  /** Since when the logs have failed to explain the Safe's state. They may only be late. */
  waitingSince: z.optional(z.number()),
  /** The transactions that the user has signed or executed in this browser. A key that signs elsewhere may be stolen. */
  signedHere: z.array(z.object({ hash, nonce: uint })),
  /** The ids of the proposals that a backend has brought, and that have not been reviewed yet. */
  unreviewed: z.array(z.string()),
})

export type Checkpoint = z.infer<typeof checkpointSchema>

export function viewOf({ state, readAt, unreadable }: AddedSafe): View {
  const view = { control: controlOf(state), nonce: state.nonce, block: state.block, at: readAt }
  if (!unreadable) return view
  const { singleton = state.singleton, reason, block, at } = unreadable
  return { ...view, control: { ...view.control, singleton }, block, at, fault: reason }
}

/** What a view of an unreadable Safe leaves open is taken from `earlier`. */
export const controlIn = ({ control, fault }: View, earlier: Control): Control =>
  fault ? { ...earlier, singleton: control.singleton } : control

export const firstCheckpoint = (safe: AddedSafe): Checkpoint => ({
  id: safe.id,
  told: viewOf(safe),
  actsFrom: safe.state.block + 1n,
  signedHere: [],
  unreviewed: [],
})

/** Only the owners and the modules can make a Safe act, and the owners use up a nonce. Most looks so need no logs. */
export function mayHaveActed(from: View, to: View): boolean {
  const hasOtherActors = from.control.modules.length > 0 || from.fault !== undefined
  return (
    from.nonce !== to.nonce ||
    from.fault !== to.fault ||
    (hasOtherActors && from.block !== to.block) ||
    compareControl(from.control, controlIn(to, from.control)).length > 0
  )
}

export const isCheckDue = ({ told, blindSince }: Checkpoint, safe: AddedSafe): boolean =>
  blindSince !== undefined || mayHaveActed(told, viewOf(safe))

/** The time up to which nothing can have been missed. */
export const checkedUpTo = (safe: AddedSafe, checkpoint: Checkpoint | undefined): number =>
  checkpoint && isCheckDue(checkpoint, safe)
    ? (checkpoint.blindSince ?? checkpoint.told.at)
    : (stuckSince(safe) ?? viewOf(safe).at)

/** What a node that answers keeps from the watchdog. */
export function gapOf(safe: AddedSafe, checkpoint: Checkpoint | undefined): string | undefined {
  if (checkpoint?.blindSince !== undefined)
    return 'The node does not give its logs. A change of control is still seen, but what a module does is not.'
  if (stuckSince(safe) !== undefined)
    return `The node has stayed at block ${grouped(String(safe.state.block))}. Unless the network itself stands still, use another node.`
  return undefined
}

export const isOverdue = (safe: AddedSafe, checkpoint: Checkpoint | undefined, now: number): boolean =>
  now - checkedUpTo(safe, checkpoint) >= day
