import { type ReactNode, useMemo, useState } from 'react'
import { second } from '../../core/constants'
import { uniqueBy } from '../../core/lists'
import { count, quote } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { decimalMarks } from '../../formats/numbers'
import { type Flag, flagsOf } from '../../formats/payoutFlags'
import { memosOf, type PayoutFacts, planPayouts, questionsOf, splitByGas } from '../../formats/payoutPlan'
import type { PayoutSheet } from '../../formats/payoutSheet'
import { readRows } from '../../formats/payouts'
import {
  type Answers,
  answered,
  withAddressFor,
  withoutMemos,
  withoutTotal,
  withTokenFor,
} from '../../formats/sheetEdits'
import { ambiguousRows, impliedMark, warningsOfAmounts } from '../../formats/sheetMark'
import { checkTotals } from '../../formats/sheetTotals'
import { transferCall } from '../../safe/tokens'
import { NameQuestion } from '../addresses/NameQuestion'
import { Button } from '../kit/Button'
import { Confirm } from '../kit/Confirm'
import { Failure, Loading, Notice } from '../kit/Notice'
import { useVocabulary } from '../review/useVocabulary'
import { Freshness } from '../safes/Freshness'
import { go, routes } from '../shell/routes'
import { WayOut } from '../state/QueryState'
import { requestReview } from '../state/requestReview'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { AssetQuestion } from './AssetQuestion'
import { KeepPayout } from './KeepPayout'
import { NumberFormatQuestion } from './NumberFormatQuestion'
import { PayoutLines } from './PayoutLines'
import { isShort, PayoutTotals } from './PayoutTotals'
import { RoundingOffer } from './RoundingOffer'
import { SymbolQuestion } from './SymbolQuestion'
import { TotalChecks } from './TotalChecks'
import { usePayoutFacts } from './usePayoutFacts'
import type { HeldSheet } from './useSheet'

type Props = {
  safe: AddedSafe
  held: HeldSheet
  hold(next: HeldSheet | undefined): void
  withdraw(): Promise<void>
}

const lookForFundsEvery = 5 * second

/** The first of each kind in words. The rest have their tags in the list. */
const summaryOf = (flags: Flag[]): string[] =>
  [...Map.groupBy(flags, ({ title }) => title).values()].flatMap(([first, ...rest]) =>
    first
      ? `Line ${first.line}: ${first.detail}${rest.length > 0 ? ` Likewise ${count(rest.length, 'more line')}.` : ''}`
      : [],
  )

const reading = { takesNames: true }

/** Anyone can send the Safe a token of any name. */
const warningsOfSymbols = ({ symbols = {} }: Partial<PayoutFacts> = {}): string[] =>
  uniqueBy(Object.entries(symbols), ([symbol]) => symbol.toLowerCase()).flatMap(([symbol, [only, other]]) =>
    only && !other && !only.isTrusted
      ? [
          `${quote(symbol)} is read as the token ${only.token}, which is not one that you watch. Check that address.`,
        ]
      : [],
  )

export function PayoutPreview({ safe, held, hold, withdraw }: Props): ReactNode {
  const { answers } = held
  const [editing, setEditing] = useState<number>()
  const [isLeaving, setLeaving] = useState(false)
  const action = useAction()
  const sheet = useMemo(() => answered(held.sheet, answers), [held.sheet, answers])
  const read = useMemo(() => readRows(sheet, reading), [sheet])
  const wrongTotals = useMemo(() => checkTotals(sheet, read), [sheet, read])
  const flags = useMemo(() => flagsOf(sheet, read), [sheet, read])
  const amountWarnings = useMemo(() => warningsOfAmounts(sheet.rows), [sheet])
  const ambiguous = useMemo(() => ambiguousRows(sheet.rows)[0], [sheet])
  const asksForMark = Boolean(answers.mark || (ambiguous && !impliedMark(sheet)))
  // Under both marks, since each answer shows its total.
  const questions = useMemo(
    () =>
      questionsOf(asksForMark ? decimalMarks.flatMap((mark) => readRows({ ...sheet, mark }, reading)) : read),
    [asksForMark, sheet, read],
  )
  const facts = usePayoutFacts(safe, questions)
  const plan = useMemo(
    () => facts.data && planPayouts(read, facts.data, answers),
    [read, facts.data, answers],
  )
  const words = { ...useVocabulary(safe.chainId, []), tokens: facts.data?.tokens ?? {} }

  function change(next: HeldSheet | undefined): void {
    void action.run(withdraw)
    hold(next && { ...next, request: undefined })
  }
  const edit = (next: PayoutSheet): void => change({ ...held, sheet: next, isEdited: true })
  const answer = (given: Answers): void => change({ ...held, answers: { ...answers, ...given } })

  const isAnswered = sheet.asset === 'named' && !(asksForMark && !answers.mark)
  const wrong = plan?.rows.filter(({ problem }) => problem).length ?? 0
  const needsFunds = plan?.totals.some(isShort)
  const obstacle =
    wrong > 0
      ? `${count(wrong, 'row')} must be fixed or removed first.`
      : needsFunds
        ? 'The Safe holds less than this list pays. This updates by itself once the funds arrive.'
        : undefined
  const parts = splitByGas(
    plan?.rows.flatMap(({ transfer }) => transfer ?? []) ?? [],
    facts.data?.gasBudget ?? 0n,
  )
  const warnings = [
    ...amountWarnings,
    ...sheet.warnings,
    ...warningsOfSymbols(facts.data),
    ...summaryOf(flags),
  ]
  const [contested] = facts.data?.contested ?? []

  const isWhole = isAnswered && wrong === 0 && wrongTotals.length === 0 && parts.length > 0

  async function propose(): Promise<void> {
    const rowOf = new Map(plan?.rows.map((row) => [row.transfer, row]))
    const steps = parts.map((part) => ({
      safe: safe.id,
      calls: part.map((transfer) => transferCall(safe.safe, transfer)),
      memos: memosOf(part.flatMap((transfer) => rowOf.get(transfer) ?? [])),
    }))
    await withdraw()
    if (steps.length === 1)
      return hold({
        ...held,
        request: await requestReview(safe, steps[0]?.calls ?? [], undefined, undefined, steps[0]?.memos),
      })
    go(routes.plan(await command('createPlan', { title: `Payout of ${count(read.length, 'row')}`, steps })))
    hold(undefined)
  }

  return (
    <>
      {held.sheet.asset !== 'named' && (
        <AssetQuestion safe={safe} chosen={answers.asset} onChoose={(asset) => answer({ asset })} />
      )}
      <Freshness safe={safe} every={needsFunds ? lookForFundsEvery : undefined} />
      {facts.isLoading && <Loading>Reading the tokens and balances…</Loading>}
      {facts.data && asksForMark && sheet.asset === 'named' && (
        <NumberFormatQuestion
          sheet={sheet}
          example={ambiguous}
          facts={facts.data}
          words={words}
          roundsDown={answers.roundsDown}
          chosen={answers.mark}
          onChoose={(mark) => answer({ mark })}
        />
      )}
      {plan && facts.data && isAnswered && (
        <>
          <PayoutTotals words={words} totals={plan.totals} />
          {warnings.length > 0 && <Notice tone="warn">{warnings.join('\n')}</Notice>}
          {contested && (
            <NameQuestion
              chainId={safe.chainId}
              name={contested}
              onChoose={(address) => edit(withAddressFor(held.sheet, contested, address))}
            />
          )}
          <SymbolQuestion
            symbols={facts.data.symbols}
            onChoose={(symbol, token) => edit(withTokenFor(held.sheet, symbol, token))}
          />
          <RoundingOffer
            rows={read}
            facts={facts.data}
            words={words}
            roundsDown={answers.roundsDown === true}
            onChange={(roundsDown) => answer({ roundsDown })}
          />
          {held.hasOldMemos && plan.rows.some(({ memo }) => memo) && (
            <Notice>
              <div className="row wrap spread">
                The memos were written for an earlier payout.
                <Button
                  kind="quiet"
                  onClick={() => change({ ...held, sheet: withoutMemos(held.sheet), hasOldMemos: false })}
                >
                  Clear the memos
                </Button>
              </div>
            </Notice>
          )}
          <TotalChecks wrong={wrongTotals} onRemove={(line) => edit(withoutTotal(held.sheet, line))} />
          <Failure error={obstacle} />
          <PayoutLines
            safe={safe.safe}
            words={words}
            sheet={held.sheet}
            planned={plan.rows}
            flags={flags}
            editing={editing}
            onEdit={setEditing}
            onChange={edit}
          />
        </>
      )}
      <Failure error={facts.error ?? action.error} />
      <div className="row wrap">
        <KeepPayout
          safe={safe.id}
          roster={held.roster}
          ready={isWhole && plan && facts.data ? { rows: plan.rows, assets: facts.data } : undefined}
        />
        <div className="grow">
          {facts.error && <WayOut errorKind={facts.errorKind} retry={facts.retry} />}
        </div>
        <div className="row wrap">
          <Button onClick={() => (held.isEdited ? setLeaving(true) : change(undefined))}>Start over</Button>
          <Button
            kind="primary"
            busy={action.busy}
            disabled={!isWhole || Boolean(obstacle) || editing !== undefined}
            onClick={() => action.run(propose)}
          >
            Review {count(read.length, 'payment')}
            {parts.length > 1 && ` in ${parts.length} transactions`}
          </Button>
        </div>
      </div>
      {isLeaving && (
        <Confirm
          title="Start over?"
          verb="Drop the sheet"
          onConfirm={() => change(undefined)}
          onClose={() => setLeaving(false)}
        >
          <p>The fixes that you made here are not in your file, and will be lost.</p>
        </Confirm>
      )}
    </>
  )
}
