import { type ReactNode, useState } from 'react'
import { quote } from '../../core/text'
import { type PlannedRow, paidOf } from '../../formats/payoutPlan'
import { type Assets, writePayouts } from '../../formats/writePayouts'
import { Button } from '../kit/Button'
import { download } from '../kit/files'
import { SaveRosterDialog } from './SaveRosterDialog'

type Props = {
  safe: string
  /** Absent while a row is wrong, since part of a list must not pass for all of it. */
  ready?: { rows: PlannedRow[]; assets: Assets }
  roster?: string
}

/** Keeps the sheet as it will be paid: in a file, or as a roster. */
export function KeepPayout({ safe, ready, roster }: Props): ReactNode {
  const [isNaming, setNaming] = useState(false)
  const [saved, setSaved] = useState<{ name: string; rows: PlannedRow[] }>()
  const write = ({ rows, assets }: NonNullable<Props['ready']>): string =>
    writePayouts(
      rows.flatMap(({ transfer, memo }) => (transfer ? [{ ...paidOf(transfer), memo }] : [])),
      assets,
    )
  return (
    <>
      <Button kind="quiet" disabled={!ready} onClick={() => setNaming(true)}>
        Save as a roster
      </Button>
      <Button kind="quiet" disabled={!ready} onClick={() => ready && download('payout.csv', write(ready))}>
        Export
      </Button>
      {saved && saved.rows === ready?.rows && (
        <span className="small muted break" role="status">
          Saved as {quote(saved.name)}.
        </span>
      )}
      {isNaming && ready && (
        <SaveRosterDialog
          safe={safe}
          name={saved?.name ?? roster}
          write={() => write(ready)}
          onSaved={(name) => setSaved({ name, rows: ready.rows })}
          onClose={() => setNaming(false)}
        />
      )}
    </>
  )
}
