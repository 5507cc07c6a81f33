import { type ReactNode, useId, useState } from 'react'
import { useRoute } from 'wouter'
import { isEnsName, isMeantAsAddress } from '../../core/addresses'
import type { PayoutColumn, PayoutSheet, SheetRow } from '../../formats/payoutSheet'
import { retyped } from '../../formats/sheetEdits'
import { bare } from '../../formats/table'
import { ContactSuggestions } from '../addresses/ContactSuggestions'
import { resolveField } from '../addresses/resolveField'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form, TextArea } from '../kit/Field'
import { useIsCompact } from '../kit/useIsCompact'
import { useAction } from '../state/useAction'

const columns: PayoutColumn[] = ['type', 'token', 'receiver', 'amount', 'id', 'memo']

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

/** In the row's own place, or in a dialog where six fields, or an error, do not fit into it. */
function CellsEditor({ row, onSave, onCancel }: Props): ReactNode {
  const [cells, setCells] = useState(row.cells)
  const chainId = Number(useRoute('/safes/:chainId/*')[1]?.chainId)
  const suggestions = useId()
  const saving = useAction()
  const [hasFailed, setFailed] = useState(false)
  const isCompact = useIsCompact() || hasFailed

  // A contact's name is looked up here, so that a wrong one is told at its field.
  async function save(): Promise<void> {
    const text = bare(cells.receiver)
    const isName = text !== '' && !isMeantAsAddress(text) && !isEnsName(text)
    try {
      const receiver = isName ? await resolveField('receiver', { chainId, text }) : cells.receiver
      onSave({
        ...row,
        cells: { ...cells, receiver },
        number: cells.amount === row.cells.amount ? row.number : undefined,
      })
    } catch (error) {
      setFailed(true)
      throw error
    }
  }

  const form = (
    <Form className={isCompact ? 'stack' : 'item payout-editor'} onSubmit={() => saving.run(save)}>
      {columns.map((column) => (
        <Field
          key={column}
          label={`Line ${row.line} ${column}`}
          hideLabel={!isCompact}
          placeholder={column}
          autoFocus={column === (hasFailed ? 'receiver' : 'amount')}
          list={column === 'receiver' ? suggestions : undefined}
          error={saving.faultAt(column).error}
          value={cells[column] ?? ''}
          onKeyDown={({ key }) => key === 'Escape' && onCancel()}
          onChange={(value) => setCells({ ...cells, [column]: value })}
        />
      ))}
      <ContactSuggestions id={suggestions} chainId={chainId} typed={cells.receiver} />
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
