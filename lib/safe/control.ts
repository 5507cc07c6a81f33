// All that decides who can move a Safe's assets.
import * as z from 'zod/mini'
import { limits } from '../core/limits'
import { address } from '../core/schemas'
import type { SafeState } from './state'

const addresses = z
  .array(address)
  .check(z.maxLength(limits.owners, `must have at most ${limits.owners} items`))

export const controlSchema = z.object({
  owners: addresses,
  threshold: z.int(),
  modules: addresses,
  guard: z.optional(address),
  moduleGuard: z.optional(address),
  fallbackHandler: z.optional(address),
  singleton: address,
})

export type Control = z.infer<typeof controlSchema>

export const controlOf = (state: Control | SafeState): Control => ({
  owners: state.owners,
  threshold: state.threshold,
  modules: state.modules,
  guard: state.guard,
  moduleGuard: state.moduleGuard,
  fallbackHandler: state.fallbackHandler,
  singleton: state.singleton,
})

const listedParts = ['owners', 'modules', 'guard', 'moduleGuard', 'fallbackHandler', 'singleton'] as const

export type ControlPart = (typeof listedParts)[number]

/** A part that holds one address is a list of one, or of none. */
export const controlChangeSchema = z.discriminatedUnion('of', [
  z.object({ of: z.literal('threshold'), before: z.int(), after: z.int() }),
  z.object({ of: z.enum(listedParts), before: z.array(address), after: z.array(address) }),
])

export type ControlChange = z.infer<typeof controlChangeSchema>

export const without = <T>(items: readonly T[], others: readonly T[]): T[] =>
  items.filter((item) => !others.includes(item))

/** The order of owners and modules gives nobody any power, and so is no change. */
export function compareControl(from: Control, to: Control): ControlChange[] {
  const lists = listedParts.map((of) => ({
    of,
    before: [from[of] ?? []].flat(),
    after: [to[of] ?? []].flat(),
  }))
  const changes: ControlChange[] = lists.filter(
    ({ before, after }) => without(before, after).length + without(after, before).length > 0,
  )
  const threshold = { of: 'threshold', before: from.threshold, after: to.threshold } as const
  const afterOwners = changes[0]?.of === 'owners' ? 1 : 0
  return from.threshold === to.threshold ? changes : changes.toSpliced(afterOwners, 0, threshold)
}
