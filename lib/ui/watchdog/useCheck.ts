import { timeAgo } from '../../core/time'
import type { AddedSafe } from '../../domain/safes'
import { checkedUpTo, gapOf, isOverdue } from '../../domain/watchdog/checkpoints'
import { useRow } from '../state/tables'

/** When the watchdog last knew all about a Safe. */
export function useCheck(safe: AddedSafe): { ago: string; isOverdue: boolean; gap?: string } {
  const checkpoint = useRow('checkpoints', safe.id)
  return {
    ago: timeAgo(checkedUpTo(safe, checkpoint)),
    isOverdue: isOverdue(safe, checkpoint, Date.now()),
    gap: gapOf(safe, checkpoint),
  }
}
