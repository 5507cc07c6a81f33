// A server keeps an unsigned transaction out of its queue, and gives it to whoever knows its hash. It lists one as soon as
// an owner has approved that hash on the chain. Safe{Wallet} passes on a child Safe's transaction in the same way.
import { hasStatus } from '../../backends/http'
import { originToPost } from '../../backends/origin'
import { isKind, messageOf } from '../../core/errors'
import type { Carried } from '../../domain/children'
import { proposalIdOf } from '../../domain/proposals'
import { nextSharing, type SharingEvent } from '../../domain/sharing'
import type { BareHash, Content } from '../../safe/children'
import type { Engine } from '../engine'
import { askServers } from './backendsOf'

export const notPosted = (error: unknown): SharingEvent => ({
  name: 'not-posted',
  problem: messageOf(error),
  isFinal: hasStatus(error, 400, 422) || isKind(error, 'unsupported'),
})

/** Posts it in the name of `owner`, and says how that went. */
export async function shareUnsigned(
  engine: Engine,
  chainId: number,
  { safe, payload, hash, owner }: Content & BareHash,
): Promise<SharingEvent> {
  if (payload.kind === 'message')
    return { name: 'not-posted', problem: "Safe's servers take no unsigned message.", isFinal: true }
  const held = engine.store.proposals.get(proposalIdOf(chainId, hash))
  const origin = originToPost(held ?? { payload, context: {} })
  const post = { safe, hash, transaction: payload.transaction, sender: owner, origin }
  return askServers(engine, chainId, (backend) => backend.shareUnsigned?.(post)).then(
    () => ({ name: 'posted' }),
    notPosted,
  )
}

export async function shareChild(
  engine: Engine,
  parent: { id: string; chainId: number },
  child: Carried,
): Promise<void> {
  const event = await shareUnsigned(engine, parent.chainId, child)
  await engine.store.proposals.patch(parent.id, ({ context }) => ({
    context: {
      ...context,
      children: context.children?.map((each) =>
        each.hash === child.hash ? { ...each, sharing: nextSharing(each.sharing, event) } : each,
      ),
    },
  }))
}
