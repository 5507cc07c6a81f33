import type { ReactNode } from 'react'
import { usesServer, usesService } from '../../core/chains'
import { pollingInterval } from '../../core/constants'
import { reveal } from '../../core/text'
import { parentProposalsOf } from '../../domain/parents'
import {
  countedSignatures,
  isConfirmed,
  isTransaction,
  missingOwners,
  nonceOf,
  type Proposal,
} from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Failure, Notice } from '../kit/Notice'
import { go, routes } from '../shell/routes'
import { useChain, useRow, useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { useWatch } from '../state/useWatch'
import { command } from '../state/worker'
import type { ReviewProps } from './reviewProps'

function standingOf(own: Proposal, { name, state }: AddedSafe): string {
  const signed = `${countedSignatures(own, state).length} of ${state.threshold} signed`
  if (!isTransaction(own))
    return isConfirmed(own, state)
      ? `The owners of ${reveal(name)} have signed. That counts here once this Safe accepts it on the chain.`
      : `The signature of ${reveal(name)} waits for its owners: ${signed}.`
  if (own.status.step !== 'open') return `The approval of ${reveal(name)} has been sent to the chain.`
  const lacks = isConfirmed(own, state) ? 'to be executed' : 'for its owners'
  return `The approval of ${reveal(name)} waits ${lacks}: ${signed}, at nonce ${nonceOf(own)}.`
}

function ParentSafe({ parent, ...props }: ReviewProps & { parent: AddedSafe }): ReactNode {
  const { safe, signable, hash, proposal, request, note, obstacle, isDrafting } = props
  // Its owners sign in its queue, which no other part of this page reads.
  useWatch({ kind: 'safe', safe: parent.id, every: pollingInterval })
  const chain = useChain(safe.chainId)
  const unread = useRow('problems', `queue:${parent.id}`)
  const own = parentProposalsOf(useRows('proposals'), { ...signable, hash }, safe.state).find(
    (each) => each.safe === parent.safe,
  )
  const action = useAction()
  const name = reveal(parent.name)

  /** A draft is kept first, so that the parent's word has a proposal to come back to. */
  const button = (label: string, routeFor: (id: string) => Promise<string> | string): ReactNode => (
    <Button
      disabled={action.busy || Boolean(obstacle) || isDrafting}
      onClick={() =>
        action.run(async () => {
          const id =
            request?.state.step === 'review'
              ? await command('propose', { request: request.id, signable, note, action: { kind: 'keep' } })
              : (proposal?.id ?? '')
          go(await routeFor(id))
        })
      }
    >
      {label}
    </Button>
  )
  const asking = (how: 'sign' | 'approve') => async (id: string) =>
    routes.request(await command('askParent', { id, parent: parent.id, how }))

  return (
    <Notice>
      <div className="stack">
        <p className="break">
          {own
            ? standingOf(own, parent)
            : `${name} is an owner of this Safe, and signs through its own owners.`}
        </p>
        {unread && <p className="small">Its queue may hold more than Shards knows. {unread.message}</p>}
        <div className="row wrap">
          {own && button(`Open it in ${name}`, () => routes.proposal(own.id))}
          {!own && button(`Approve on chain as ${name}`, asking('approve'))}
          {!own && button(`Sign as ${name}`, asking('sign'))}
        </div>
        {!own && usesServer(chain) && !usesService(chain) && (
          <p className="small">
            The gateway refuses a Safe's signature, so that goes by link or file. Co-owners find an approval
            on the chain by themselves.
          </p>
        )}
        <Failure error={action.error} />
      </div>
    </Notice>
  )
}

/** The owners that are added Safes and have yet to sign: what each has under way, or how to begin. */
export function ParentSafes(props: ReviewProps): ReactNode {
  const { safe, proposal } = props
  const isWanted = !proposal || (proposal.status.step === 'open' && !isConfirmed(proposal, safe.state))
  const missing = isWanted ? missingOwners(proposal ?? { signatures: [] }, safe.state) : []
  return useRows('safes')
    .filter((each) => each.chainId === safe.chainId && missing.includes(each.safe))
    .map((parent) => <ParentSafe key={parent.id} {...props} parent={parent} />)
}
