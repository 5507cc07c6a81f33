import { Pencil, Trash2 } from 'lucide-react'
import { type ReactNode, useMemo, useState } from 'react'
import { count } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { type PlannedRow, planPayouts, questionsOf, splitByGas } from '../../formats/payoutPlan'
import { type PayoutSheet, readRows } from '../../formats/payouts'
import { decodeCall } from '../../safe/decode'
import { describeAction } from '../../safe/describe'
import { transferCall } from '../../safe/tokens'
import { Button, IconButton } from '../kit/Button'
import { Checkbox } from '../kit/Field'
import { Failure, Loading, Notice, Tag } from '../kit/Notice'
import { VirtualList } from '../kit/VirtualList'
import { useVocabulary } from '../review/useVocabulary'
import { go, routes } from '../shell/routes'
import { requestReview } from '../state/requestReview'
import { useAction } from '../state/useAction'
import { useAnswer } from '../state/useAnswer'
import { command } from '../state/worker'
import type { SheetRow } from './PayoutRowEditor'
import { PayoutRowEditor } from './PayoutRowEditor'
import { isShort, PayoutTotals } from './PayoutTotals'

export function PayoutPreview({
  safe,
  sheet,
  onChange,
}: {
  safe: AddedSafe
  sheet: PayoutSheet
  onChange(sheet: PayoutSheet | undefined, request?: string): void
}): ReactNode {
  const [editing, setEditing] = useState<number>()
  const [onlyFlagged, setOnlyFlagged] = useState(false)
  const read = useMemo(() => readRows(sheet), [sheet])
  const facts = useAnswer(
    'readPayoutFacts',
    useMemo(() => ({ safe: safe.id, ...questionsOf(read) }), [safe.id, read]),
  )
  const plan = useMemo(() => facts.data && planPayouts(read, facts.data), [read, facts.data])
  const words = { ...useVocabulary(safe.chainId, []), tokens: facts.data?.tokens ?? {} }
  const proposing = useAction()
  if (!plan || !facts.data)
    return facts.error ? (
      <>
        <Failure error={facts.error} />
        <div>
          <Button onClick={facts.retry}>Try again</Button>
        </div>
      </>
    ) : (
      <Loading>Reading the tokens and balances…</Loading>
    )

  const bad = plan.rows.filter(({ problem }) => problem).length
  const repeated = plan.rows.filter(({ repeats }) => repeats).length
  const short = plan.totals.filter(isShort)
  const parts = splitByGas(
    plan.rows.flatMap(({ transfer }) => transfer ?? []),
    facts.data.gasBudget,
  )
  const replace = (line: number, ...rows: SheetRow[]): void =>
    onChange({ ...sheet, rows: sheet.rows.flatMap((row) => (row.line === line ? rows : [row])) })

  async function propose(): Promise<void> {
    const steps = parts.map((part) => ({
      safe: safe.id,
      calls: part.map((transfer) => transferCall(safe.safe, transfer)),
    }))
    if (steps.length === 1) return onChange(sheet, await requestReview(safe, steps[0]?.calls ?? []))
    go(routes.plan(await command('createPlan', { title: `Payout of ${count(read.length, 'row')}`, steps })))
    onChange(undefined)
  }

  function renderRow({ line, transfer, problem, repeats }: PlannedRow): ReactNode {
    const row = editing === line && sheet.rows.find((each) => each.line === line)
    if (row)
      return (
        <PayoutRowEditor
          row={row}
          onCancel={() => setEditing(undefined)}
          onSave={(edited) => {
            replace(line, edited)
            setEditing(undefined)
          }}
        />
      )
    return (
      <div className="item">
        <span className="muted">Line {line}</span>
        <span className="grow stack tight">
          {transfer ? (
            <>
              <strong className="clip">
                {describeAction(words, decodeCall(transferCall(safe.safe, transfer), safe.safe, []))}
              </strong>
              <span className="mono muted clip">{transfer.to}</span>
            </>
          ) : (
            <span className="bad small" title={problem}>
              {problem}
            </span>
          )}
        </span>
        {repeats && <Tag tone="warn">Also on line {repeats}</Tag>}
        <IconButton label={`Edit line ${line}`} onClick={() => setEditing(line)}>
          <Pencil />
        </IconButton>
        <IconButton label={`Remove line ${line}`} onClick={() => replace(line)}>
          <Trash2 />
        </IconButton>
      </div>
    )
  }

  return (
    <>
      <PayoutTotals words={words} totals={plan.totals} />
      {sheet.warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      <Failure
        error={
          bad > 0
            ? `${count(bad, 'row')} must be mended or removed first.`
            : short.length > 0
              ? 'The Safe holds less than this list pays.'
              : proposing.error
        }
      />
      <VirtualList
        label="Payouts"
        items={onlyFlagged ? plan.rows.filter(({ problem, repeats }) => problem || repeats) : plan.rows}
        render={renderRow}
      />
      <div className="row wrap">
        <div className="grow">
          {(bad + repeated > 0 || onlyFlagged) && (
            <Checkbox label="Only bad and repeated rows" checked={onlyFlagged} onChange={setOnlyFlagged} />
          )}
        </div>
        <Button onClick={() => onChange(undefined)}>Start over</Button>
        <Button
          kind="primary"
          busy={proposing.busy}
          disabled={bad + short.length > 0 || parts.length === 0 || editing !== undefined}
          onClick={() => proposing.run(propose)}
        >
          Review {count(read.length, 'payment')}
          {parts.length > 1 && ` in ${parts.length} transactions`}
        </Button>
      </div>
    </>
  )
}
