import type { ReactNode } from 'react'
import { explorerLink } from '../../core/chains'
import type { LimitPayment, PaymentFailure } from '../../domain/limitPayments'
import { AwaitingChain } from '../connect/AwaitingChain'
import { NoSuchTransaction } from '../connect/NoSuchTransaction'
import { ExternalLink } from '../kit/ExternalLink'
import { Notice } from '../kit/Notice'
import { useChain } from '../state/tables'
import { command } from '../state/worker'

const failures: Record<PaymentFailure, [title: string, why: string]> = {
  reverted: ['Not paid.', 'Its transaction failed on the chain, and the limit was not charged.'],
  cancelled: ['Not paid.', 'Its transaction was cancelled, or replaced by another.'],
  'token-silent': [
    'The token reported no transfer.',
    "The limit was charged. Check the recipient's balance before you pay again.",
  ],
}

/** Where a payment stands once it has gone to a wallet. */
export function PaymentOutcome({ payment: { id, chainId, state } }: { payment: LimitPayment }): ReactNode {
  const chain = useChain(chainId)
  const hash = 'hash' in state ? state.hash : undefined
  const link = hash && (
    <p className="mono">
      <ExternalLink href={explorerLink(chain, 'tx', hash)}>{hash}</ExternalLink>
    </p>
  )
  const giveUp = (
    <NoSuchTransaction chainId={chainId} hash={hash} giveUp={() => command('giveUpLimitPayment', { id })} />
  )
  switch (state.step) {
    case 'draft':
      return null
    case 'sending':
      return (
        <>
          <Notice tone="warn">
            The wallet never said whether it sent this. Shards is watching the chain, and will not send it
            again.
            <p className="small break">{state.doubt ?? 'If it still asks you, confirm or refuse there.'}</p>
          </Notice>
          {giveUp}
        </>
      )
    case 'sent':
      return (
        <>
          <AwaitingChain chainId={chainId} hash={state.hash} />
          {link}
          {giveUp}
        </>
      )
    case 'lost':
      return (
        <Notice tone="warn">
          <strong>No transaction for this was found.</strong> To pay, start again from Send.
          {!state.final && ' Shards goes on looking for this one for a week.'}
          {link}
        </Notice>
      )
    case 'paid':
      return (
        <Notice tone="good">
          <strong>Paid</strong>
          {link}
        </Notice>
      )
    case 'failed':
      return (
        <Notice tone="bad">
          <strong>{failures[state.cause][0]}</strong> {failures[state.cause][1]}
          {link}
        </Notice>
      )
  }
}
