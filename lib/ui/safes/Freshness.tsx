import type { ReactNode } from 'react'
import { second } from '../../core/constants'
import { texts } from '../../core/texts'
import { timeAgo } from '../../core/time'
import type { AddedSafe } from '../../domain/safes'
import { Notice } from '../kit/Notice'
import { useRow } from '../state/tables'
import { useWatch } from '../state/useWatch'

/** Keeps a Safe fresh while it is on screen, and says how old its figures are when that fails. */
export function Freshness({ safe, every = 15 * second }: { safe: AddedSafe; every?: number }): ReactNode {
  const problem = useRow('problems', `node:${safe.id}`)
  useWatch({ kind: 'safe', safe: safe.id, every })
  return (
    problem && (
      <Notice tone="warn">
        {texts.safeLoadFailed}. {problem.message} Last read {timeAgo(safe.readAt)}.
      </Notice>
    )
  )
}
