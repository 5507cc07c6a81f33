import type { ReactNode } from 'react'
import { explorerLink } from '../../core/chains'
import type { Proposal } from '../../domain/proposals'
import { AwaitingChain } from '../connect/AwaitingChain'
import { Button } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Failure, Notice } from '../kit/Notice'
import { useChain } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

/** Where a proposal stands once it has gone to a wallet. */
export function Outcome({ proposal: { id, chainId, status } }: { proposal: Proposal }): ReactNode {
  const chain = useChain(chainId)
  const reopening = useAction()
  const link = 'hash' in status && status.hash && (
    <p className="mono">
      <ExternalLink href={explorerLink(chain, 'tx', status.hash)}>{status.hash}</ExternalLink>
    </p>
  )
  const reopen = (
    <>
      <Failure error={reopening.error} />
      <Button
        kind="quiet"
        busy={reopening.busy}
        onClick={() => reopening.run(() => command('reopenProposal', { id }))}
      >
        My wallet has no such transaction
      </Button>
    </>
  )
  switch (status.step) {
    case 'open':
      return status.setback && <Notice tone="warn">{status.setback}</Notice>
    case 'sending':
      return (
        <>
          <Notice tone="warn">
            The wallet never said whether it sent this. Shards is watching the chain, and will not send it
            again by itself.
            <p className="small break">{status.doubt ?? 'If it still asks you, confirm or refuse there.'}</p>
          </Notice>
          {reopen}
        </>
      )
    case 'sent':
      return (
        <>
          <AwaitingChain chainId={chainId} hash={status.hash} />
          {link}
          {reopen}
        </>
      )
    case 'executed':
      return (
        <Notice tone="good">
          <strong>Executed</strong>
          {link}
        </Notice>
      )
    case 'failed':
      return (
        <Notice tone="bad">
          <strong>Failed inside the Safe.</strong> Its nonce is spent.{link}
        </Notice>
      )
    case 'replaced':
      return (
        <Notice tone="warn">
          <strong>Replaced.</strong> Another transaction used its nonce.
        </Notice>
      )
    case 'spent':
      return (
        <Notice tone="warn">
          Its nonce is used. Shards cannot tell by what, so check the Safe's history.
        </Notice>
      )
  }
}
