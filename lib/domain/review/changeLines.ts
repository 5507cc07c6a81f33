// What changes besides balances: the Safe's settings, and other contracts.
import { type Address, zeroAddress } from 'viem'
import { unique, uniqueBy } from '../../core/lists'
import { count, shorten } from '../../core/text'
import { signatureOfEvent } from '../../safe/controlEvents'
import type { Action } from '../../safe/decode'
import { nameIn, type Vocabulary } from '../../safe/describe'
import { type Control, controlNames, type Effects } from '../../safe/effects'
import type { Log } from '../../safe/events'
import type { Handover } from '../../safe/readers/reader'
import type { Signal } from '../../safe/signals'
import { mostListed } from './assetLines'
import { addressField, type ForecastLine, type ShownField } from './review'
import { showField } from './showCalls'

export type EventNames = ReadonlyMap<Log, Signal>

export function controlLine(name: keyof Control, { before, after }: Effects): ForecastLine {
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

export function handoverLine(words: Vocabulary, { party, over, right }: Handover): ForecastLine {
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

export function eventLines(words: Vocabulary, { elsewhere }: Effects, named: EventNames): ForecastLine[] {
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
export function unseenLines(words: Vocabulary, actions: Action[], { elsewhere }: Effects): ForecastLine[] {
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
