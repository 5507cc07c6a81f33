// The proposals of child Safes that a parent's proposal carries, so that its co-owners are not asked for a bare hash.
import * as z from 'zod/mini'
import { address, hash } from '../core/schemas'
import { childSchema, mostChildren } from '../safe/children'
import { sourceSchema } from './notes'
import { nextSharing, sharingSchema } from './sharing'

export const carriedSchema = z.extend(childSchema, {
  hash,
  /** The Safe that approves it, in whose name a server is given it. */
  owner: address,
  source: sourceSchema,
  /** Here `listed` means that a server gives it to whoever knows its hash. */
  sharing: sharingSchema,
})

export type Carried = z.infer<typeof carriedSchema>

type Carrier = { children?: Carried[] }

/** What is known of a child stays, and a later telling only fills its gaps. */
function merged(known: Carried, told: Carried): Carried {
  return {
    ...known,
    site: known.site ?? told.site,
    signs: known.signs ?? told.signs,
    methods: known.methods ?? told.methods,
    sharing:
      told.source === 'backend' ? nextSharing(known.sharing, { name: 'seen-in-backend' }) : known.sharing,
  }
}

export function withChildren<T extends Carrier>(context: T, told: readonly Carried[]): T {
  if (told.length === 0) return context
  const children = new Map(context.children?.map((child) => [child.hash, child]))
  for (const child of told) {
    const known = children.get(child.hash)
    children.set(child.hash, known ? merged(known, child) : child)
  }
  return { ...context, children: [...children.values()].slice(0, mostChildren) }
}
