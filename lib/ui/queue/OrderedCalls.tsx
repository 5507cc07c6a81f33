import { ArrowDown, ArrowUp, X } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { type AddedSafe, domainOf } from '../../domain/safes'
import type { Method } from '../../safe/methods'
import type { Call } from '../../safe/transactions'
import { batch, toTransaction } from '../../safe/transactions'
import { IconButton } from '../kit/Button'
import { Sentence } from '../kit/Sentence'
import { useHeadline } from '../review/useHeadline'

/** One line of a list of calls that the user can reorder. */
export function OrderedCalls({
  safe,
  calls,
  methods,
  note,
  index,
  length,
  onMove,
  onRemove,
}: {
  safe: AddedSafe
  calls: Call[]
  methods?: Method[]
  note?: string
  index: number
  length: number
  onMove(to: number): void
  onRemove(): void
}): ReactNode {
  const { libraries } = safe.state
  const payload = useMemo(
    () => ({ kind: 'transaction', transaction: toTransaction(batch(calls, libraries), 0n) }) as const,
    [calls, libraries],
  )
  return (
    <div className="item wordy">
      <span className="grow stack tight">
        <strong className="break">
          <Sentence>{`${index + 1}. ${useHeadline({ signable: { ...domainOf(safe), payload }, methods }) ?? ''}`}</Sentence>
        </strong>
        <span className="small muted break">{note}</span>
      </span>
      <IconButton label={`Move ${index + 1} up`} disabled={index === 0} onClick={() => onMove(index - 1)}>
        <ArrowUp />
      </IconButton>
      <IconButton
        label={`Move ${index + 1} down`}
        disabled={index === length - 1}
        onClick={() => onMove(index + 1)}
      >
        <ArrowDown />
      </IconButton>
      <IconButton label={`Remove ${index + 1}`} onClick={onRemove}>
        <X />
      </IconButton>
    </div>
  )
}
