import type { ReactNode } from 'react'
import { noteSources } from '../../domain/notes'
import { signsFor } from '../../domain/parents'
import { isIntact, isPending } from '../../domain/proposals'
import { safeIdOf } from '../../safe/state'
import { PartyName } from '../addresses/PartyName'
import { Button } from '../kit/Button'
import { go, routes } from '../shell/routes'
import { useRows, useTable } from '../state/tables'
import type { ReviewProps } from './reviewProps'

/** Where the proposals that this one signs for came from, and the way back to those that are in a queue here. */
export function ChildProposals({ signable, proposal }: ReviewProps): ReactNode {
  const { chainId } = signable
  const safes = useTable('safes')
  const held = useRows('proposals').filter((child) => {
    const state = safes[safeIdOf(child)]?.state
    const mayBeChild = child.chainId === chainId && state?.owners.includes(signable.safe) && isPending(child)
    return state && mayBeChild && isIntact(child) && signsFor(signable, child, state)
  })
  const told = proposal?.context.children?.filter(
    ({ hash, source }) => source !== 'self' && !held.some((child) => child.hash === hash),
  )
  return (
    <>
      {proposal &&
        held.map(({ id, safe }) => (
          <p key={id} className="row spread">
            <span>
              This counts for a proposal of <PartyName chainId={chainId} address={safe} />.
            </span>
            <Button kind="quiet" onClick={() => go(routes.proposal(id))}>
              Open that proposal
            </Button>
          </p>
        ))}
      {told?.map(({ hash, safe, payload, source }) => (
        <p key={hash} className="small muted break">
          The {payload.kind} of <PartyName chainId={chainId} address={safe} /> came {noteSources[source]}.
          Shards has checked that it gives the hash that is signed here.
        </p>
      ))}
    </>
  )
}
