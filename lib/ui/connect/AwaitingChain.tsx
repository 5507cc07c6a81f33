import type { ReactNode } from 'react'
import type { Hex } from 'viem'
import { Loading, Notice } from '../kit/Notice'
import { useRow } from '../state/tables'
import { Resend } from './Resend'

export function AwaitingChain({ chainId, hash }: { chainId: number; hash: Hex }): ReactNode {
  const id = `${chainId}:${hash}`
  const isFeeTooLow = useRow('transactions', id)?.fee?.isTooLow
  const isOurs = useRow('broadcasts', id) !== undefined
  return (
    <>
      <Loading>Sent. Waiting for the chain…</Loading>
      {isFeeTooLow && (
        <Notice tone="warn">
          The network now asks for a higher fee than this transaction offers. It runs when fees fall, or
          sooner if you speed it up{isOurs ? '.' : ' in your wallet.'}
        </Notice>
      )}
      <Resend id={id} />
    </>
  )
}
