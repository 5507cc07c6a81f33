import { useEffect } from 'react'
import { failure, invalid } from '../../core/errors'
import type { PayoutSheet, SheetRow } from '../../formats/payoutSheet'
import { withoutRow, withRowBack } from '../../formats/sheetEdits'
import { offerUndo } from '../kit/Undo'

type Editable = { sheet: PayoutSheet; onChange(sheet: PayoutSheet): void }

/** An undo works on the sheet as it is by then. One that is not on show may have been signed. */
let onShow: Editable | undefined

function putBack(row: SheetRow): void {
  if (!onShow) throw invalid('Open the sheet under Payouts first.')
  if (!onShow.sheet.removed?.includes(row)) throw failure('not-possible', 'The sheet has changed since.')
  onShow.onChange(withRowBack(onShow.sheet, row))
}

/** Gives the function that removes a row and offers to put it back. */
export function useLineRemoval({ sheet, onChange }: Editable): (row: SheetRow) => void {
  useEffect(() => {
    onShow = { sheet, onChange }
    return () => {
      onShow = undefined
    }
  })
  return (row) => {
    onChange(withoutRow(sheet, row))
    offerUndo(`Removed line ${row.line}.`, () => putBack(row))
  }
}
