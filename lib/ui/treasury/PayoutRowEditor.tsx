import { type ReactNode, useState } from 'react'
import type { PayoutColumn } from '../../formats/payouts'
import type { TableRow } from '../../formats/table'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'

export type SheetRow = TableRow<PayoutColumn>

export const columns: PayoutColumn[] = ['type', 'token', 'receiver', 'amount', 'id']
export function PayoutRowEditor({ row, onSave }: { row: SheetRow; onSave(row: SheetRow): void }): ReactNode {
  const [cells, setCells] = useState(row.cells)
  return (
    <Form className="item" onSubmit={() => onSave({ line: row.line, cells })}>
      {columns.map((column) => (
        <Field
          key={column}
          label={`Line ${row.line} ${column}`}
          hideLabel
          placeholder={column}
          autoFocus={column === 'amount'}
          value={cells[column]}
          onChange={(value) => setCells({ ...cells, [column]: value })}
        />
      ))}
      <Button kind="primary" type="submit">
        Done
      </Button>
    </Form>
  )
}
