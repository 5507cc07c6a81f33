import { type ReactNode, useState } from 'react'
import type { PayoutColumn, PayoutSheet, SheetRow } from '../../formats/payouts'
import { retyped } from '../../formats/sheetEdits'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form, TextArea } from '../kit/Field'
import { useIsCompact } from '../kit/useIsCompact'

const columns: PayoutColumn[] = ['type', 'token', 'receiver', 'amount', 'id']

type Props = { sheet: PayoutSheet; row: SheetRow; onSave(row: SheetRow): void; onCancel(): void }

/** Cells that could not be told apart would be a guess, so such a row is fixed as the text that it is. */
export const PayoutRowEditor = (props: Props): ReactNode =>
  props.row.problem ? <LineEditor {...props} /> : <CellsEditor {...props} />

function LineEditor({ sheet, row, onSave, onCancel }: Props): ReactNode {
  const [text, setText] = useState(row.text ?? '')
  const edited = retyped(sheet, row.line, text)
  const problem =
    edited.problem && text.includes('\n')
      ? 'keep it to one row, and close each quotation mark.'
      : edited.problem
  return (
    <Dialog title="Edit the payment" onClose={onCancel}>
      <Form onSubmit={() => problem || onSave(edited)}>
        <TextArea
          label={`Line ${row.line}`}
          autoFocus
          value={text}
          error={problem}
          hint={`Receiver: ${edited.cells.receiver}. Amount: ${edited.cells.amount}`}
          onChange={setText}
        />
        <Button kind="primary" type="submit" disabled={Boolean(problem)}>
          Done
        </Button>
      </Form>
    </Dialog>
  )
}

/** In the row's own place, or in a dialog where five fields do not fit side by side. */
function CellsEditor({ row, onSave, onCancel }: Props): ReactNode {
  const [cells, setCells] = useState(row.cells)
  const isCompact = useIsCompact()
  const form = (
    <Form className={isCompact ? 'stack' : 'item payout-editor'} onSubmit={() => onSave({ ...row, cells })}>
      {columns.map((column) => (
        <Field
          key={column}
          label={`Line ${row.line} ${column}`}
          hideLabel={!isCompact}
          placeholder={column}
          autoFocus={column === 'amount'}
          value={cells[column]}
          onKeyDown={({ key }) => key === 'Escape' && onCancel()}
          onChange={(value) => setCells({ ...cells, [column]: value })}
        />
      ))}
      <Button kind="primary" type="submit">
        Done
      </Button>
    </Form>
  )
  return isCompact ? (
    <Dialog title="Edit the payment" onClose={onCancel}>
      {form}
    </Dialog>
  ) : (
    form
  )
}
