import type { ReactNode } from 'react'
import { explorerLink } from '../../core/chains'
import type { Proposal } from '../../domain/proposals'
import { AwaitingChain } from '../connect/AwaitingChain'
import { NoSuchTransaction } from '../connect/NoSuchTransaction'
import { ExternalLink } from '../kit/ExternalLink'
import { Notice } from '../kit/Notice'
import { useChain } from '../state/tables'
import { command } from '../state/worker'

/** Where a proposal stands once it has gone to a wallet. */
export function Outcome({ proposal: { id, chainId, status } }: { proposal: Proposal }): ReactNode {
  const chain = useChain(chainId)
  const hash = 'hash' in status ? status.hash : undefined
  const link = hash && (
    <p className="mono">
      <ExternalLink href={explorerLink(chain, 'tx', hash)}>{hash}</ExternalLink>
    </p>
  )
  const reopen = (
    <NoSuchTransaction chainId={chainId} hash={hash} giveUp={() => command('reopenProposal', { id })} />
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
