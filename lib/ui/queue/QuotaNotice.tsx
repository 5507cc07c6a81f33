import type { ReactNode } from 'react'
import { quotaOf } from '../../domain/backend'
import type { Row } from '../../domain/tables'
import { Notice } from '../kit/Notice'

const figure = (count: number): string => count.toLocaleString('en-US')

export function QuotaNotice({ usage }: { usage: Row<'usage'> | undefined }): ReactNode {
  const quota = quotaOf(usage)
  if (!usage || !quota) return undefined
  const day = new Date(quota.resetsAt).toLocaleDateString('en-US', { month: 'long', day: 'numeric' })
  return (
    <Notice tone={quota.isLow ? 'warn' : 'info'}>
      The Transaction Service at {usage.id} has {figure(quota.remaining)} of {figure(quota.limit)} requests
      left for you until {day}. Everyone on the same account shares them.
    </Notice>
  )
}
