import { type Address, zeroAddress } from 'viem'
import { uniqueBy } from '../../core/lists'
import { count } from '../../core/text'
import { type Action, flatten, innerActions } from '../../safe/decode'
import { assetAmount, describeAllowance, nameIn, type Vocabulary } from '../../safe/describe'
import { changedControls, type Effects, type Simulation } from '../../safe/effects'
import type { SafeTransaction } from '../../safe/transactions'
import { assetLines, tokenField } from './assetLines'
import type { Case } from './case'
import { controlLine, type EventNames, eventLines, handoverLine, unseenLines } from './changeLines'
import { addressField, type Forecast, type ForecastLine } from './review'

function linesOf(
  words: Vocabulary,
  account: Address,
  actions: Action[],
  effects: Effects,
  events: EventNames,
): ForecastLine[] {
  const { assets, grants, elsewhere } = effects
  return [
    ...assetLines(words, account, actions, effects),
    ...grants.map(({ grant, amount }) => ({
      text: describeAllowance(words, grant, amount),
      fields: [addressField('Spender', grant.spender), addressField('Token', grant.token)],
    })),
    ...changedControls(effects).map((name) => controlLine(name, effects)),
    ...(elsewhere?.handovers ?? []).map((handover) => handoverLine(words, handover)),
    ...(elsewhere?.created ?? []).map((contract) => ({
      text: 'Creates a contract',
      fields: [addressField('At', contract)],
    })),
    ...actions.flatMap(({ kind }) =>
      kind === 'sign-message' ? [{ text: 'The Safe marks the message as signed', fields: [] }] : [],
    ),
    ...eventLines(words, effects, events),
    ...(assets.length > 0 ? [] : unseenLines(words, actions, effects)),
  ]
}

/** A simulation pays no gas price, so it shows no refund in the coin. */
function refundLine(
  words: Vocabulary,
  { gasPrice, baseGas, gasToken, refundReceiver }: SafeTransaction,
): ForecastLine[] {
  if (gasPrice === 0n) return []
  const token = gasToken === zeroAddress ? undefined : gasToken
  const [base, each] = [baseGas * gasPrice, gasPrice].map((amount) => assetAmount(words, { token }, amount))
  const receiver =
    refundReceiver === zeroAddress
      ? { label: 'To', value: 'whoever executes it' }
      : addressField('To', refundReceiver)
  return [
    {
      text: `− a gas refund of ${base}, plus ${each} for each unit of gas used${token ? '' : ', or less if gas is cheaper than that'}`,
      tone: 'out',
      fields: [receiver, ...tokenField(token)],
    },
  ]
}

function limitsOf({
  effects,
  queuedBefore,
  unknownBefore,
  failingBefore,
}: Simulation & { outcome: 'succeeds' }): Pick<Forecast, 'gaps' | 'basis'> {
  return {
    gaps: [
      effects.isPartial && 'Not every token or module could be checked, so this list is incomplete.',
      unknownBefore > 0 &&
        `Left out: ${count(unknownBefore, 'earlier nonce')} whose transaction is not known.`,
      failingBefore && `Left out: ${count(failingBefore, 'earlier transaction')} that would fail.`,
    ].filter((gap) => typeof gap === 'string'),
    basis:
      queuedBefore > 0
        ? `Simulated after the ${count(queuedBefore, 'queued transaction')} before it.`
        : undefined,
  }
}

const nothing: ForecastLine = {
  text: "It runs, and changes none of the Safe's assets, approvals or settings.",
  tone: 'quiet',
  fields: [],
}

/** What the transaction will do, then what it puts off, and then what it signs for other Safes. */
export function showForecasts(
  words: Vocabulary,
  { safe, transaction, simulation, later, children }: Case,
  events: EventNames,
): Forecast[] {
  const forecasts: Forecast[] = []
  if (transaction && simulation?.outcome === 'succeeds') {
    const actions = flatten(transaction.action).filter(({ isLater }) => !isLater)
    const lines = [
      ...refundLine(words, transaction.fields),
      ...linesOf(words, safe, actions, simulation.effects, events),
    ]
    const isSilent = actions.every(
      ({ kind }) => kind !== 'deploy' && kind !== 'approve-hash' && kind !== 'execute',
    )
    forecasts.push({
      lines:
        lines.length > 0
          ? uniqueBy(lines, (line) => JSON.stringify(line))
          : [isSilent ? nothing : { ...nothing, text: 'It runs.' }],
      ...limitsOf(simulation),
    })
  }
  // A Safe pays the refund even when its call fails.
  else if (transaction && simulation)
    forecasts.push({ lines: refundLine(words, transaction.fields), gaps: [] })
  for (const { account, scheduling, simulation: deferred } of later)
    if (deferred.outcome === 'succeeds')
      forecasts.push({
        title: `Later, for ${nameIn(words, account)}`,
        lines: linesOf(words, account, innerActions(scheduling).flatMap(flatten), deferred.effects, events),
        ...limitsOf(deferred),
        basis: 'Simulated as if it ran today.',
      })
  for (const { child } of children)
    for (const forecast of showForecasts(words, child, events))
      forecasts.push({
        ...forecast,
        title: forecast.title ?? `Once it runs, for ${nameIn(words, child.safe)}`,
      })
  return forecasts.filter(({ lines }) => lines.length > 0)
}
