// An alarm in one line, for a banner, a notification and the command alike.
import type { Address } from 'viem'
import { count, grouped, inOneList, reveal, shorten } from '../../core/text'
import { type ControlChange, without } from '../../safe/control'
import { changeOf } from '../books/ledger'
import { amountOf, totalsOf } from '../books/words'
import type { AlarmTransaction, Finding } from './alarms'

export type AlarmWords = {
  safe: Address
  currency: { symbol: string; decimals: number; name: string }
  nameOf(address: Address): string
}

export const partNames: Record<ControlChange['of'], string> = {
  owners: 'Owners',
  threshold: 'Threshold',
  modules: 'Modules',
  guard: 'Guard',
  moduleGuard: 'Module guard',
  fallbackHandler: 'Fallback handler',
  singleton: 'Singleton',
}

const listVerbs = {
  owners: ['owner', 'added', 'removed'],
  modules: ['module', 'enabled', 'disabled'],
} as const

function describeChange({ nameOf }: AlarmWords, change: ControlChange): string[] {
  if (change.of === 'threshold') return [`the threshold went from ${change.before} to ${change.after}`]
  const { of, before, after } = change
  if (of !== 'owners' && of !== 'modules')
    return [
      `the ${partNames[of].toLowerCase()} ${after[0] ? `was set to ${nameOf(after[0])}` : 'was removed'}`,
    ]
  const [noun, gained, lost] = listVerbs[of]
  const clause = ([first, ...others]: Address[], verb: string): string[] => {
    if (!first) return []
    return [
      others.length > 0
        ? `${others.length + 1} ${noun}s were ${verb}`
        : `the ${noun} ${nameOf(first)} was ${verb}`,
    ]
  }
  return [...clause(without(after, before), gained), ...clause(without(before, after), lost)]
}

function describeActs(words: AlarmWords, { acts }: AlarmTransaction): string {
  const { safe, currency, nameOf } = words
  const byModules = acts.filter(({ cause, hasFailed }) => cause === 'module' && !hasFailed)
  const [first] = byModules
  if (!first?.module) return 'A module acted for the Safe.'
  const actor = first.beneficiary
    ? `${nameOf(first.beneficiary)} used a spending limit, and`
    : `The module ${nameOf(first.module)}`
  const movements = byModules.flatMap((act) => act.movements)
  const losses = totalsOf(safe, { ...first, movements }).filter(({ change }) => change < 0n)
  const [loss, second] = losses
  if (!loss)
    return byModules.some(({ mayHideCoin }) => mayHideCoin)
      ? `${actor} acted, and the node does not show whether it moved ${currency.symbol}.`
      : `${actor} acted, and no asset left the Safe.`
  const [payee, ...others] = new Set(
    movements.filter((each) => changeOf(safe, each) < 0n).map(({ to }) => to),
  )
  const what = second ? count(losses.length, 'asset') : amountOf(currency, loss.asset, -loss.change)
  return `${actor} moved ${what} to ${payee && others.length === 0 ? nameOf(payee) : `${others.length + 1} addresses`}.`
}

export function describeFinding(words: AlarmWords, finding: Finding): string {
  switch (finding.kind) {
    case 'control': {
      const clauses = finding.changes.flatMap((change) => describeChange(words, change))
      if (clauses.length > 0) return `Control changed: ${inOneList(clauses)}.`
      return finding.fault ? 'It no longer answers as a Safe.' : 'It answers as a Safe again.'
    }
    case 'module':
      return describeActs(words, finding.transaction)
    case 'proposal': {
      const subject = finding.nonce === undefined ? 'A new message' : `New transaction ${finding.nonce}`
      return `${subject} has a grave risk: ${reveal(shorten(finding.risks[0]?.title ?? '', 200))}.`
    }
    case 'team-file':
      return `The chain differs from the team file in its ${inOneList(finding.changes.map(({ of }) => partNames[of].toLowerCase()))}.`
    case 'unchecked':
      return 'It has not been checked for more than a day.'
  }
}

/** What else a reader must know of it, in whole sentences. */
export function remarksOn(finding: Finding): string[] {
  if (finding.kind === 'unchecked') return finding.reason ? [finding.reason] : []
  if (finding.kind !== 'control') return []
  const { fault, isUnlogged, isUndoing, between } = finding
  const [after, by] = (between ?? []).map((block) => grouped(String(block)))
  return [
    fault && `${fault} Sign nothing for it.`,
    isUnlogged &&
      'The Safe logged no event for some of this. This is the only transaction that can have done it.',
    isUndoing && 'The chain was reorganised or reset, which undid what Shards had seen.',
    between &&
      `The node's logs name no transaction for this. It happened after block ${after}, and by block ${by}.`,
  ].flatMap((remark) => remark || [])
}
