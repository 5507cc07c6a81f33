import { useQuery } from '@tanstack/react-query'
import { useEffect } from 'react'
import { kindOfError } from '../../core/errors'
import type { LimitPayment } from '../../domain/limitPayments'
import { safeIdOf } from '../../safe/state'
import type { Reviewing } from '../review/useReview'
import { queryClient } from '../state/queryClient'
import { useRow } from '../state/tables'
import { command } from '../state/worker'

/** The worker's review: in words at once, and with the node's checks for as long as it is a draft. */
export function usePaymentReview(payment: LimitPayment): Reviewing {
  const { id } = payment
  const isDraft = payment.state.step === 'draft'
  const questionAt = (depth: 'words' | 'checks') => ({
    queryKey: ['limit-review', id, depth],
    queryFn: () => command('reviewLimitPayment', { id, depth }),
    meta: { reads: ['contacts'] },
  })
  const worded = useQuery(questionAt('words'), queryClient)
  const checked = useQuery({ ...questionAt('checks'), enabled: isDraft }, queryClient)
  const isOffline = useRow('problems', `node:${safeIdOf(payment)}`) !== undefined
  useEffect(() => void (!isOffline && isDraft && checked.isFetched && checked.refetch()), [isOffline])
  const error = worded.error ?? (isDraft ? checked.error : undefined)
  return {
    review: (isDraft ? checked.data : undefined) ?? worded.data,
    isChecking: isDraft && !checked.data,
    error: error?.message,
    errorKind: error ? kindOfError(error) : undefined,
    retry: () => void Promise.all([worded.refetch(), isDraft && checked.refetch()]),
  }
}
