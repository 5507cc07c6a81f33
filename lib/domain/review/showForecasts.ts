import { type Address, zeroAddress } from 'viem'
import { unique, uniqueBy } from '../../core/lists'
import { count, shorten } from '../../core/text'
import { signatureOfEvent } from '../../safe/controlEvents'
import { type Action, flatten, innerActions } from '../../safe/decode'
import { assetAmount, describeAllowance, nameIn, type Vocabulary, worthOf } from '../../safe/describe'
import {
  type AssetChange,
  type Control,
  changedControls,
  controlNames,
  type Effects,
  type Simulation,
} from '../../safe/effects'
import type { Log } from '../../safe/events'
import { assetKey, type Balance, netOf } from '../../safe/flows'
import type { Handover } from '../../safe/readers/reader'
import { paymentsIn, rolesOf } from '../../safe/roles'
import type { Signal } from '../../safe/signals'
import type { SafeTransaction } from '../../safe/transactions'
import type { Case } from './case'
import { addressField, type Forecast, type ForecastLine, type ShownField } from './review'
import { showField } from './showCalls'

const mostListed = 12

type EventNames = ReadonlyMap<Log, Signal>

const tokenField = (token: Address | undefined): ShownField[] => (token ? [addressField('Token', token)] : [])

const sumOf = (changes: readonly AssetChange[]): bigint =>
  changes.reduce((sum, { amount }) => sum + amount, 0n)

/** With no logs, the account's own transfers are taken to reach whom they name. */
function gainsOf(
  words: Vocabulary,
  account: Address,
  actions: Action[],
  { elsewhere, assets }: Effects,
): Balance[] {
  const gains = (elsewhere?.balances ?? []).filter(({ amount }) => amount > 0n)
  const isLeaving = (asset: Balance): boolean =>
    assets.some((each) => assetKey(each) === assetKey(asset) && each.amount < 0n)
  const named = paymentsIn(
    actions.filter(({ kind }) => kind !== 'read').flatMap((action) => rolesOf(action, words.tokens)),
  )
    .filter(({ from, to }) => from === account && to !== account)
    .map(({ to, token, id, amount }) => ({ party: to, token, id, amount }))
  const isSeen = (asset: Balance): boolean =>
    gains.some(
      (gain) => assetKey(gain) === assetKey(asset) && (elsewhere?.hasLogs || gain.party === asset.party),
    )
  return [...gains, ...netOf(named).filter((each) => isLeaving(each) && !isSeen(each))]
}

function leavingLine(words: Vocabulary, change: AssetChange, gains: Balance[]): ForecastLine {
  const takers = gains
    .filter((gain) => assetKey(gain) === assetKey(change))
    .sort((a, b) => Number(b.amount - a.amount))
  const amountText = (amount: bigint): string => assetAmount(words, change, amount)
  const [listed, rest] = [takers.slice(0, mostListed), takers.slice(mostListed)]
  const untraced = -change.amount - sumOf(takers)
  const fields = [
    ...tokenField(change.token),
    ...listed.map(({ party, amount }) =>
      party === zeroAddress
        ? { label: `${amountText(amount)} is`, value: 'burnt by its contract' }
        : addressField(`${amountText(amount)} ends up with`, party),
    ),
    ...(rest.length > 0
      ? [
          {
            label: `${amountText(sumOf(rest))} ends up with`,
            value: count(rest.length, 'further address', 'further addresses'),
          },
        ]
      : []),
    ...(untraced > 0n
      ? [{ label: `${amountText(untraced)} is`, value: 'burnt, or goes where this node does not show' }]
      : []),
  ]
  return {
    text: `− ${amountText(-change.amount)}`,
    worth: worthOf(words, change, -change.amount),
    tone: 'out',
    fields,
  }
}

function controlLine(name: keyof Control, { before, after }: Effects): ForecastLine {
  if (name === 'threshold')
    return { text: `Threshold: ${before.threshold} → ${after.threshold || 'unreadable'}`, fields: [] }
  const [was, now] = [before, after].map((control) => [control[name] ?? []].flat()) as [Address[], Address[]]
  const side = (label: string, addresses: Address[], others: Address[]): ShownField[] =>
    addresses.filter((address) => !others.includes(address)).map((address) => addressField(label, address))
  return {
    text: `Change of ${controlNames[name]}`,
    fields: [...side('Out', was, now), ...side('In', now, was)],
  }
}

function handoverLine(words: Vocabulary, { party, over, right }: Handover): ForecastLine {
  const [who, what] = [nameIn(words, party), nameIn(words, over)]
  if (party === zeroAddress && right === 'ownership')
    return { text: `${what} has no owner any more`, fields: [addressField('Contract', over)] }
  const text =
    right === 'code'
      ? `${what} runs the code at ${who}`
      : `${who} gets ${right === 'role' ? 'a role in' : 'control of'} ${what}`
  return {
    text,
    fields: [addressField('Contract', over), addressField(right === 'code' ? 'New code' : 'Goes to', party)],
  }
}

function eventLines(words: Vocabulary, { elsewhere }: Effects, named: EventNames): ForecastLine[] {
  const lines = uniqueBy(
    (elsewhere?.events ?? []).map((log): ForecastLine => {
      const [topic] = log.topics
      const { name, fields = [] } = named.get(log) ?? {}
      const what =
        name ?? signatureOfEvent(topic)?.split('(')[0] ?? `the event ${shorten(topic ?? 'with no topic', 10)}`
      return {
        text: `${nameIn(words, log.address)} logs ${what}`,
        tone: 'quiet',
        fields: fields.map((field) => showField(words, field)),
      }
    }),
    (line) => JSON.stringify(line),
  )
  const rest = lines.length - mostListed
  return rest > 0
    ? [
        ...lines.slice(0, mostListed),
        { text: `and ${count(rest, 'further event')}`, tone: 'quiet', fields: [] },
      ]
    : lines
}

/** A contract may change its own state and log nothing. */
function unseenLines(words: Vocabulary, actions: Action[], { elsewhere }: Effects): ForecastLine[] {
  const told = [
    ...(elsewhere?.events ?? []).map(({ address }) => address),
    ...(elsewhere?.handovers ?? []).map(({ over }) => over),
  ]
  const silent = unique(
    actions.flatMap(({ kind, call }) =>
      kind === 'unknown' || kind === 'read' || kind === 'approve-hash' ? [call.to] : [],
    ),
  ).filter((contract) => !told.includes(contract) && elsewhere?.contracts.includes(contract))
  const why = elsewhere?.hasLogs ? 'which logs no event' : 'whose events this node does not give'
  return silent.slice(0, mostListed).map((contract) => ({
    text: `It may change something in ${nameIn(words, contract)}, ${why}.`,
    tone: 'quiet',
    fields: [],
  }))
}

function linesOf(
  words: Vocabulary,
  account: Address,
  actions: Action[],
  effects: Effects,
  events: EventNames,
): ForecastLine[] {
  const { assets, grants, elsewhere } = effects
  const gains = gainsOf(words, account, actions, effects)
  const isOwnPayment = (gain: Balance): boolean =>
    assets.some((change) => change.amount < 0n && assetKey(change) === assetKey(gain))
  const others = gains.filter((gain) => !isOwnPayment(gain) && gain.party !== zeroAddress)
  return [
    ...assets.map(
      (change): ForecastLine =>
        change.amount < 0n
          ? leavingLine(words, change, gains)
          : {
              text: `+ ${assetAmount(words, change, change.amount)}`,
              worth: worthOf(words, change, change.amount),
              tone: 'in',
              fields: tokenField(change.token),
            },
    ),
    // A pool takes one token for another, which is of no interest beside who is left with something.
    ...others
      .filter(({ party }) => !elsewhere?.contracts.includes(party) || !elsewhere.senders.includes(party))
      .slice(0, mostListed)
      .map((gain) => ({
        text: `${nameIn(words, gain.party)} gets ${assetAmount(words, gain, gain.amount)}`,
        fields: [addressField('Receiver', gain.party), ...tokenField(gain.token)],
      })),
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
  text: "It runs, and changes none of the Safe's assets, allowances or settings.",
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
