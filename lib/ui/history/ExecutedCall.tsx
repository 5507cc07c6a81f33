import type { ReactNode } from 'react'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { type Call, toTransaction } from '../../safe/transactions'
import { Failure, Loading } from '../kit/Notice'
import { Calls } from '../review/CallList'
import { useAnswer } from '../state/useAnswer'

/** A call of the past, in the review's words. */
export function ExecutedCall({ safe, call }: { safe: AddedSafe; call: Call }): ReactNode {
  const payload = { kind: 'transaction', transaction: toTransaction(call, 0n) } as const
  const { data, error } = useAnswer('reviewSignable', {
    signable: { ...domainOf(safe), payload },
    depth: 'words',
  })
  if (error) return <Failure error={error} />
  return data ? <Calls chainId={safe.chainId} review={data} /> : <Loading>Reading the call…</Loading>
}
