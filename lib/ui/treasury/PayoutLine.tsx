import { Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import type { Address } from 'viem'
import { reveal, shorten } from '../../core/text'
import type { Flag } from '../../formats/payoutFlags'
import type { PlannedRow } from '../../formats/payoutPlan'
import type { SheetRow } from '../../formats/payoutSheet'
import type { SkippedLine } from '../../formats/table'
import { decodeCall } from '../../safe/decode'
import { describeAction, type Vocabulary } from '../../safe/describe'
import { transferCall } from '../../safe/tokens'
import { Button, IconButton } from '../kit/Button'
import { Tag } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'

export type PaymentLine = PlannedRow & { row: SheetRow; flags: Flag[] }

const reasons: Record<SkippedLine['reason'], string> = {
  title: 'Skipped: above the header',
  header: 'Skipped: the header',
  empty: 'Skipped: empty',
  note: 'Skipped: a note',
  total: 'Skipped: a total, which the rows are checked against',
  removed: 'Skipped: you removed it',
}

/** A quoted cell may hold line breaks. */
export const linesIn = (text = ''): number => text.split('\n').length

const LineNumber = ({ line, text }: { line: number; text?: string }): ReactNode => (
  <span className="muted line-number">
    {linesIn(text) > 1 ? `Lines ${line}–${line + linesIn(text) - 1}` : `Line ${line}`}
  </span>
)

export function SkippedRow({
  line,
  text,
  reason,
  onPutBack,
}: SkippedLine & { onPutBack?(): void }): ReactNode {
  return (
    <div className="item">
      <LineNumber line={line} text={text} />
      <span className="grow stack tight muted">
        <span className="break">{reasons[reason]}</span>
        <span className="mono break">{reveal(shorten(text, 200))}</span>
      </span>
      {onPutBack && (
        <Button kind="quiet" aria-label={`Put back line ${line}`} onClick={onPutBack}>
          Put back
        </Button>
      )}
    </div>
  )
}

type Props = PaymentLine & {
  safe: Address
  words: Vocabulary
  wantsFocus: boolean
  onFocused(): void
  onEdit(): void
  onRemove(): void
}

export function PaymentRow({
  safe,
  words,
  row,
  transfer,
  memo,
  cut,
  problem,
  repeats,
  flags,
  wantsFocus,
  onFocused,
  onEdit,
  onRemove,
}: Props): ReactNode {
  const edit = useRef<HTMLButtonElement>(null)
  useEffect(() => {
    if (!wantsFocus) return
    edit.current?.focus()
    onFocused()
  })
  return (
    <div className="item wordy">
      <LineNumber line={row.line} text={row.text} />
      <span className="grow stack tight">
        {transfer ? (
          <>
            <strong className="break">
              <Sentence>{describeAction(words, decodeCall(transferCall(safe, transfer), safe, []))}</Sentence>
            </strong>
            <span className="mono muted break">{transfer.to}</span>
            {memo && <span className="small break">Memo: {reveal(memo)}</span>}
          </>
        ) : (
          <span className="bad small" title={problem}>
            {problem}
          </span>
        )}
      </span>
      <span className="row payout-tags">
        {flags.map(({ title }) => (
          <Tag key={title} tone="warn">
            {title}
          </Tag>
        ))}
        {cut && <Tag>Rounded down</Tag>}
        {repeats && <Tag tone="warn">Also on line {repeats}</Tag>}
      </span>
      <IconButton ref={edit} label={`Edit line ${row.line}`} onClick={onEdit}>
        <Pencil />
      </IconButton>
      <IconButton label={`Remove line ${row.line}`} onClick={onRemove}>
        <Trash2 />
      </IconButton>
    </div>
  )
}
