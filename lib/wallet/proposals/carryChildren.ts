// The three places from which a parent's proposal gets its children's: this browser, a link or file, and a server.
import * as z from 'zod/mini'
import { hasStatus } from '../../backends/http'
import { minute, second } from '../../core/constants'
import type { Carried } from '../../domain/children'
import { mayBeSignedBy, siteToShare } from '../../domain/context'
import { isIntact, type Proposal, proposalIdOf } from '../../domain/proposals'
import { isListed, type Sharing, waitsForRelease } from '../../domain/sharing'
import { type BareHash, type Child, childFinder, childSchema, traceChildren } from '../../safe/children'
import type { Signable } from '../../safe/hashes'
import { methodsFor } from '../../safe/methods'
import { askServers } from '../backends/backendsOf'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'

/** How long "no such transaction" is believed. Polling would otherwise spend the service's quota on one hash. */
const askAgainAfter = { polling: 60 * minute, opening: 5 * second }

async function findHeld(
  { store }: Engine,
  chainId: number,
  { hash }: BareHash,
): Promise<Proposal | undefined> {
  const proposal = await store.proposals.find(proposalIdOf(chainId, hash))
  return proposal && isIntact(proposal) ? proposal : undefined
}

/** A child that waits for the user's word before it goes to a server does not get there through its parent. */
function sharingOf({ sharing }: Proposal): Sharing {
  if (isListed(sharing)) return { step: 'listed' }
  return { step: waitsForRelease(sharing) ? 'held' : 'unlisted' }
}

export const childrenHeld = (engine: Engine, parent: Signable): Promise<Carried[]> =>
  traceChildren(parent, async (bare) => {
    const child = await findHeld(engine, parent.chainId, bare)
    if (!child) return undefined
    const { safe, payload, signs, context } = child
    const told = { site: siteToShare(child), signs, methods: context.methods }
    return { safe, payload, ...told, source: 'self', sharing: sharingOf(child) } as const
  })

/** Those that give no hash in the proposal are dropped, and so are words that fit none of a child's calls. */
export function childrenInFile(parent: Signable, told: readonly Child[]): Promise<Carried[]> {
  const find = childFinder(parent.chainId, told)
  return traceChildren(parent, (bare) => {
    const child = find(bare)
    if (!child) return undefined
    const { payload, signs, methods } = child
    const named = payload.kind === 'transaction' ? methodsFor([payload.transaction], methods ?? []) : []
    return {
      ...child,
      signs: signs && mayBeSignedBy(payload, signs) ? signs : undefined,
      methods: named.length > 0 ? named : undefined,
      source: 'file',
      sharing: { step: 'held' },
    } as const
  })
}

async function fetchChild(engine: Engine, chainId: number, bare: BareHash): Promise<Child | null> {
  const answer = await askServers(engine, chainId, (backend) => backend.transaction?.(bare.hash)).catch(
    (error: unknown) => (hasStatus(error, 404) ? undefined : Promise.reject(error)),
  )
  const { payload, site } = answer?.data ?? {}
  return (payload && childFinder(chainId, [{ safe: bare.safe, payload, site }])(bare)) ?? null
}

/** Asks only for those that are neither `known` nor held. While a server fails, their hashes stay bare, and grave. */
export async function childrenOnServer(
  engine: Engine,
  parent: Signable,
  { known = [], isPolling = false }: { known?: readonly Carried[]; isPolling?: boolean } = {},
): Promise<Carried[]> {
  const { chainId } = parent
  const traced = await traceChildren(parent, async (bare) => {
    const carried = known.find(({ hash }) => hash === bare.hash)
    if (carried || (await findHeld(engine, chainId, bare))) return carried
    const answer = await engine.cache
      .fetch(
        ['child', chainId, bare.safe, bare.hash],
        askAgainAfter[isPolling ? 'polling' : 'opening'],
        () => fetchChild(engine, chainId, bare),
        z.nullable(childSchema),
      )
      .catch(carryOn(engine, "Fetching a child Safe's transaction", 'backend-unreachable', 'rate-limited'))
    return answer?.data
      ? ({ ...answer.data, source: 'backend', sharing: { step: 'listed' } } as const)
      : undefined
  })
  return traced.filter((child) => !known.some(({ hash }) => hash === child.hash))
}
