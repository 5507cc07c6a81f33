import { ListOrdered } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { unique } from '../../core/lists'
import {
  isSetAside,
  nonceOf,
  queueOf,
  recommendedNonce,
  type TransactionProposal,
} from '../../domain/proposals'
import { readyRun } from '../../domain/readyRun'
import type { AddedSafe } from '../../domain/safes'
import { useSignerChoice } from '../connect/SignerPicker'
import { showDialog } from '../connect/showDialog'
import { Button } from '../kit/Button'
import { Page, Section } from '../kit/Layout'
import { Empty, Failure } from '../kit/Notice'
import { Freshness } from '../safes/Freshness'
import { useRows } from '../state/tables'
import { FlaggedItems } from './FlaggedItems'
import { ProposalRow } from './ProposalRow'
import { QueueNotice, useQueueProblem } from './QueueNotice'
import { useExecuteAll } from './useExecuteAll'

function Rows({ proposals, safe }: { proposals: TransactionProposal[]; safe: AddedSafe }): ReactNode {
  return (
    <ul className="list">
      {unique(proposals.map(nonceOf)).flatMap((nonce) => {
        const rivals = proposals.filter((proposal) => nonceOf(proposal) === nonce)
        const header = rivals.length > 1 && (
          <li key={nonce} className="notice warn">
            These {rivals.length} conflict at nonce {String(nonce)}. Executing one replaces the others.
          </li>
        )
        return [
          header,
          ...rivals.map((proposal) => <ProposalRow key={proposal.id} proposal={proposal} safe={safe} />),
        ]
      })}
    </ul>
  )
}

export function Queue({ safe }: { safe: AddedSafe }): ReactNode {
  const proposals = useRows('proposals')
  const pending = queueOf(proposals, safe)
  const setAside = pending.filter((proposal) => isSetAside(proposal, safe.state))
  const queue = pending.filter((proposal) => !setAside.includes(proposal))
  const isUnread = Boolean(useQueueProblem(safe))
  const next = queue.filter((proposal) => nonceOf(proposal) === safe.state.nonce)
  const later = queue.slice(next.length)
  const ready = readyRun(queue, safe)
  const { signer } = useSignerChoice(safe.chainId, { prefer: safe.state.owners })
  const executing = useExecuteAll()
  // Its error is about this nonce, and goes once the Safe has moved on.
  const [triedAt, setTriedAt] = useState<bigint>()
  function executeAll(): unknown {
    setTriedAt(safe.state.nonce)
    return signer
      ? executing.start({ ids: ready.map(({ id }) => id), signer })
      : showDialog({ name: 'connect' })
  }
  return (
    <Page
      title="Queue"
      actions={
        ready.length > 1 && (
          <Button kind="primary" busy={executing.busy} onClick={executeAll}>
            Execute all {ready.length} that are ready
          </Button>
        )
      }
    >
      <Freshness safe={safe} />
      <QueueNotice safe={safe} />
      <Failure error={triedAt === safe.state.nonce ? executing.error : undefined} />
      {executing.dialog}
      <FlaggedItems safe={safe} kind="transaction" />
      {next.length > 0 && (
        <Section title="Next">
          <Rows proposals={next} safe={safe} />
        </Section>
      )}
      {later.length > 0 && (
        <Section title="Queued">
          <Rows proposals={later} safe={safe} />
        </Section>
      )}
      {setAside.length > 0 && (
        <Section title="Withdrawn or void">
          <ul className="list">
            {setAside.map((proposal) => (
              <ProposalRow key={proposal.id} proposal={proposal} safe={safe} />
            ))}
          </ul>
        </Section>
      )}
      {queue.length === 0 && (
        <Empty
          icon={ListOrdered}
          title={isUnread ? 'This browser knows of no queued transaction' : 'Nothing is queued'}
        >
          Transactions wait here until they are executed.
        </Empty>
      )}
      <p className="small muted">
        The Safe is at nonce {String(safe.state.nonce)}. A new transaction gets nonce{' '}
        {String(recommendedNonce(proposals, safe))}.
      </p>
    </Page>
  )
}
