import type { ReactNode } from 'react'
import { usesServer } from '../../core/chains'
import { parentProposalsOf } from '../../domain/parents'
import { isTransaction, type Proposal } from '../../domain/proposals'
import { reachOf } from '../../domain/reach'
import type { AddedSafe } from '../../domain/safes'
import { isListed } from '../../domain/sharing'
import { Button } from '../kit/Button'
import { Loading, Notice } from '../kit/Notice'
import { useChain, useRows } from '../state/tables'
import { showSharingDialog } from './sharingDialog'

type Props = { proposal: Proposal; safe: AddedSafe }

/** A server's own words may lack a full stop. */
const asSentence = (why: string): string => (/[.!?…]$/.test(why) ? why : `${why}.`)

const SendNotice = ({ id, children }: { id: string; children: ReactNode }): ReactNode => (
  <Notice tone="warn">
    <div className="row spread">
      <span>{children}</span>
      <Button kind="quiet" onClick={() => showSharingDialog(id)}>
        Get the link
      </Button>
    </div>
  </Notice>
)

function Unsigned({ proposal, safe }: Props): ReactNode {
  const approvals = parentProposalsOf(useRows('proposals'), proposal, safe.state).filter(isTransaction)
  const willBeListed =
    usesServer(useChain(safe.chainId)) &&
    isTransaction(proposal) &&
    proposal.sharing.step === 'unlisted' &&
    approvals.length > 0
  return (
    <SendNotice id={proposal.id}>
      <strong>{proposal.signatures.length > 0 ? 'Not shared.' : 'Unsigned.'}</strong>{' '}
      {willBeListed
        ? 'Its other owners see it once the approval is on the chain, or if you send them its link or file.'
        : 'Its owners see it only if you send them its link or file.'}
    </SendNotice>
  )
}

/** In the footer, or an owner would close the window in the belief that co-owners can see the signature. */
export function Reach({ proposal, safe }: Props): ReactNode {
  const reach = reachOf(proposal, safe.state, useChain(safe.chainId))
  switch (reach?.step) {
    case 'sharing':
      return <Loading>Sharing with co-owners. Keep the browser open…</Loading>
    case 'not-shared':
      return (
        <Notice tone="warn">
          <strong>Not shared.</strong> {asSentence(reach.why)} The signature is kept here
          {reach.willRetry ? ', and Shards will share it when it can.' : '.'}
        </Notice>
      )
    case 'link-only':
      return (
        <SendNotice id={proposal.id}>
          <strong>Not shared.</strong> {reach.why} Send co-owners its link or file.
        </SendNotice>
      )
    case 'unsigned':
      return <Unsigned proposal={proposal} safe={safe} />
    case 'child-not-shared':
      return (
        <SendNotice id={proposal.id}>
          <strong>Send co-owners this link.</strong> The server lacks the other Safe's proposal, so it shows
          them only a bare hash. {asSentence(reach.why)}
        </SendNotice>
      )
    case 'withdrawn':
      return (
        <Notice tone="warn">
          <strong>Withdrawn.</strong> The server no longer has this, so its proposer has probably deleted it.
          Its signatures stay valid until its nonce is used.
        </Notice>
      )
    default:
      return (
        proposal.delegateSignature &&
        proposal.signatures.length === 0 &&
        isListed(proposal.sharing) && <Notice tone="good">Proposed. It is in the owners' queue.</Notice>
      )
  }
}
