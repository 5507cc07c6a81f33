import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react'
import type { Address } from 'viem'
import { count } from '../../core/text'
import type { Flag } from '../../formats/payoutFlags'
import type { PlannedRow } from '../../formats/payoutPlan'
import type { PayoutSheet, SheetRow } from '../../formats/payoutSheet'
import { withRow, withRowBack } from '../../formats/sheetEdits'
import type { SkippedLine } from '../../formats/table'
import type { Vocabulary } from '../../safe/describe'
import { Button } from '../kit/Button'
import { Checkbox } from '../kit/Field'
import { VirtualList } from '../kit/VirtualList'
import { linesIn, type PaymentLine, PaymentRow, SkippedRow } from './PayoutLine'
import { PayoutRowEditor } from './PayoutRowEditor'
import { useLineRemoval } from './useLineRemoval'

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

  const shown = onlyFlagged ? lines.filter(needsLook) : lines
  const removeRow = useLineRemoval({ sheet, onChange })
  const summary = useRef<HTMLDivElement>(null)
  const [sought, setSought] = useState<number>()
  const firstWrong = planned.find(({ problem }) => problem)?.line

  function showFirstWrong({ takesFocus }: { takesFocus: boolean }): void {
    // The list draws only what is in view, so there is no row to scroll to yet.
    const list = summary.current?.nextElementSibling
    const index = shown.findIndex(({ line }) => line === firstWrong)
    if (!list || index < 0) return
    list.scrollTop = (list.scrollHeight * (index + 0.5)) / shown.length - list.clientHeight / 2
    if (takesFocus) setSought(firstWrong)
  }
  // The focus is taken from no control: only from what holds the list, where it fell when the form went.
  useEffect(
    () => showFirstWrong({ takesFocus: document.activeElement?.contains(summary.current) === true }),
    [firstWrong],
  )

  function putBack(row: SheetRow): void {
    onChange(withRowBack(sheet, row))
    setSought(row.line)
  }

  function renderLine(line: Line): ReactNode {
    if ('reason' in line) {
      const removed = sheet.removed?.find((row) => row.line === line.line)
      return <SkippedRow {...line} onPutBack={removed && (() => putBack(removed))} />
    }
    return editing === line.line ? (
      <PayoutRowEditor
        key={line.line}
        sheet={sheet}
        row={line.row}
        onCancel={() => {
          onEdit(undefined)
          setSought(line.line)
        }}
        onSave={(edited) => {
          onChange(withRow(sheet, edited))
          onEdit(undefined)
          setSought(line.line)
        }}
      />
    ) : (
      <PaymentRow
        {...line}
        safe={safe}
        words={words}
        onEdit={() => onEdit(line.line)}
        onRemove={() => removeRow(line.row)}
        wantsFocus={sought === line.line}
        onFocused={() => setSought(undefined)}
      />
    )
  }

  return (
    <>
      <div ref={summary} className="row wrap spread">
        <p role="status">
          {count(total, 'line')}: {planned.length - wrong} to pay, {sheet.skipped.length} skipped, {wrong}{' '}
          wrong
          {continued > 0 && `, ${continued} continuing a cell`}
        </p>
        {firstWrong !== undefined && (
          <Button kind="quiet" onClick={() => showFirstWrong({ takesFocus: true })}>
            Go to line {firstWrong}
          </Button>
        )}
        {(onlyFlagged || lines.some(needsLook)) && (
          <Checkbox label="Only lines to check" checked={onlyFlagged} onChange={setOnlyFlagged} />
        )}
      </div>
      <VirtualList label="Payouts" items={shown} render={renderLine} />
    </>
  )
}
