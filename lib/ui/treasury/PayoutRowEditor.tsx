import { type ReactNode, useState } from 'react'
import type { PayoutColumn } from '../../formats/payouts'
import type { TableRow } from '../../formats/table'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form } from '../kit/Field'
import { useIsCompact } from '../kit/useIsCompact'

export type SheetRow = TableRow<PayoutColumn>

const columns: PayoutColumn[] = ['type', 'token', 'receiver', 'amount', 'id']

type Props = { row: SheetRow; onSave(row: SheetRow): void; onCancel(): void }

/** In the row's own place, or in a dialog where five fields do not fit side by side. */
export function PayoutRowEditor({ row, onSave, onCancel }: Props): ReactNode {
  const [cells, setCells] = useState(row.cells)
  const isCompact = useIsCompact()
  const form = (
    <Form
      className={isCompact ? 'stack' : 'item payout-editor'}
      onSubmit={() => onSave({ line: row.line, cells })}
    >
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
