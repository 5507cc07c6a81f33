import { Download } from 'lucide-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { Chain } from '../../core/chains'
import { failure, invalid, kindOfError, messageOf } from '../../core/errors'
import { reveal } from '../../core/text'
import { booksCsv } from '../../domain/books/booksCsv'
import type { Statement } from '../../domain/books/statement'
import type { AddedSafe } from '../../domain/safes'
import type { CsvStyle } from '../../formats/writeCsv'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Checkbox, Form, Select } from '../kit/Field'
import { download } from '../kit/files'
import { Failure, Loading } from '../kit/Notice'
import { useChains, useSafes } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { DayFields } from './DayFields'
import { type Days, faultOf, lastMonth, periodOf } from './days'
import { StatementView } from './StatementView'

type Props = { safe: AddedSafe; days: Days; onClose(): void }

const localStyle = (): CsvStyle => ((1.5).toLocaleString().includes(',') ? 'semicolon' : 'comma')

function Checked({ statements, days }: { statements: Statement[]; days: Days }): ReactNode {
  const [style, setStyle] = useState(localStyle)
  const name = `books-${days.first || 'start'}-to-${days.last || new Date().toISOString().slice(0, 10)}.csv`
  return (
    <>
      {statements.map((statement) => (
        <StatementView key={`${statement.chainId} ${statement.safe}`} statement={statement} />
      ))}
      <Select
        label="Numbers in the file"
        value={style}
        options={[
          ['comma', '1234.5, with commas between cells'],
          ['semicolon', '1234,5, with semicolons between cells'],
        ]}
        onChange={(chosen) => setStyle(chosen as CsvStyle)}
      />
      <Button kind="primary" onClick={() => download(name, booksCsv(statements, style))}>
        <Download aria-hidden /> Save CSV
      </Button>
    </>
  )
}

/** The books are checked and shown first, so that nothing is saved with a gap unseen. */
export function BooksDialog({ safe, days: firstDays, onClose }: Props): ReactNode {
  const chains = useChains()
  const chainOf = ({ chainId }: AddedSafe): Chain | undefined => chains.find(({ id }) => id === chainId)
  // One file is summed as a whole, so rehearsed payments never share it with real ones.
  const safes = useSafes().filter((each) => !chainOf(each)?.rehearsal === !chainOf(safe)?.rehearsal)
  const [days, setDays] = useState(firstDays)
  const [ids, setIds] = useState([safe.id])
  const [reading, setReading] = useState<string>()
  const [statements, setStatements] = useState<Statement[]>()
  const action = useAction()
  const isOpen = useRef(true)
  useEffect(() => {
    isOpen.current = true
    return () => {
      isOpen.current = false
    }
  }, [])
  const labelOf = (each: AddedSafe): string =>
    reveal(`${each.name} on ${chainOf(each)?.name ?? `chain ${each.chainId}`}`)

  async function check(): Promise<void> {
    const chosen = safes.filter(({ id }) => ids.includes(id))
    if (chosen.length === 0) throw invalid('Choose at least one Safe.')
    const read: Statement[] = []
    for (const each of chosen) {
      if (!isOpen.current) return
      setReading(labelOf(each))
      read.push(
        await command('readStatement', { safe: each.id, ...periodOf(days, 'Z') }).catch((error: unknown) => {
          throw failure(
            kindOfError(error),
            `The books of ${labelOf(each)} could not be read. ${messageOf(error)}`,
          )
        }),
      )
    }
    setStatements(read)
  }

  return (
    <Dialog
      title="Export the books"
      className="broad"
      onClose={onClose}
      onBack={statements && (() => setStatements(undefined))}
    >
      {statements ? (
        <Checked statements={statements} days={days} />
      ) : (
        <Form onSubmit={() => faultOf(days, 'first') ?? faultOf(days, 'last') ?? action.run(check)}>
          <fieldset className="stack books-choices" disabled={action.busy}>
            <div className="ledger-fields">
              <DayFields days={days} onChange={setDays} />
            </div>
            <div className="row wrap spread">
              <span className="small muted">Days are in UTC. Leave both empty for all time.</span>
              <Button kind="quiet" onClick={() => setDays(lastMonth(new Date()))}>
                Last month
              </Button>
            </div>
            {safes.length > 1 &&
              safes.map((each) => (
                <Checkbox
                  key={each.id}
                  label={labelOf(each)}
                  checked={ids.includes(each.id)}
                  onChange={(isOn) => setIds(isOn ? [...ids, each.id] : ids.filter((id) => id !== each.id))}
                />
              ))}
          </fieldset>
          <Failure error={action.error} />
          {action.busy && <Loading>Reading {reading}…</Loading>}
          <Button kind="primary" type="submit" busy={action.busy}>
            Check against the chain
          </Button>
        </Form>
      )}
    </Dialog>
  )
}
