import { type ReactNode, useMemo, useState } from 'react'
import type { Address } from 'viem'
import { count } from '../../core/text'
import type { Flag } from '../../formats/payoutFlags'
import type { PlannedRow } from '../../formats/payoutPlan'
import type { PayoutSheet } from '../../formats/payouts'
import { withoutRow, withRow } from '../../formats/sheetEdits'
import type { SkippedLine } from '../../formats/table'
import type { Vocabulary } from '../../safe/describe'
import { Checkbox } from '../kit/Field'
import { VirtualList } from '../kit/VirtualList'
import { linesIn, type PaymentLine, PaymentRow, SkippedRow } from './PayoutLine'
import { PayoutRowEditor } from './PayoutRowEditor'

type Line = PaymentLine | SkippedLine

type Props = {
  safe: Address
  words: Vocabulary
  sheet: PayoutSheet
  /** One for each of the sheet's rows. */
  planned: PlannedRow[]
  flags: Flag[]
  editing: number | undefined
  onEdit(line: number | undefined): void
  onChange(sheet: PayoutSheet): void
}

const needsLook = (line: Line): boolean =>
  'reason' in line
    ? line.reason === 'title' || line.reason === 'note'
    : Boolean(line.problem || line.repeats || line.flags.length)

/** Every line of the sheet, as paid, skipped or wrong. */
export function PayoutLines({
  safe,
  words,
  sheet,
  planned,
  flags,
  editing,
  onEdit,
  onChange,
}: Props): ReactNode {
  const [onlyFlagged, setOnlyFlagged] = useState(false)
  const lines = useMemo((): Line[] => {
    const flagsAt = Map.groupBy(flags, ({ line }) => line)
    const payments = sheet.rows.map((row, index) => ({
      ...planned[index],
      line: row.line,
      row,
      flags: flagsAt.get(row.line) ?? [],
    }))
    return [...payments, ...sheet.skipped].sort((a, b) => a.line - b.line)
  }, [sheet, planned, flags])
  const total = lines.reduce((sum, line) => sum + linesIn('row' in line ? line.row.text : line.text), 0)
  const wrong = planned.filter(({ problem }) => problem).length
  const continued = total - lines.length

  function renderLine(line: Line): ReactNode {
    if ('reason' in line) return <SkippedRow {...line} />
    return editing === line.line ? (
      <PayoutRowEditor
        key={line.line}
        sheet={sheet}
        row={line.row}
        onCancel={() => onEdit(undefined)}
        onSave={(edited) => {
          onChange(withRow(sheet, edited))
          onEdit(undefined)
        }}
      />
    ) : (
      <PaymentRow
        {...line}
        safe={safe}
        words={words}
        onEdit={() => onEdit(line.line)}
        onRemove={() => onChange(withoutRow(sheet, line.row))}
      />
    )
  }

  return (
    <>
      <div className="row wrap spread">
        <p role="status">
          {count(total, 'line')}: {planned.length - wrong} to pay, {sheet.skipped.length} skipped, {wrong}{' '}
          wrong
          {continued > 0 && `, ${continued} continuing a cell`}
        </p>
        {(onlyFlagged || lines.some(needsLook)) && (
          <Checkbox label="Only lines to check" checked={onlyFlagged} onChange={setOnlyFlagged} />
        )}
      </div>
      <VirtualList
        label="Payouts"
        items={onlyFlagged ? lines.filter(needsLook) : lines}
        render={renderLine}
      />
    </>
  )
}
