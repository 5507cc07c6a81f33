import type { Address } from 'viem'
import { unique, uniqueBy } from '../../core/lists'
import { count } from '../../core/text'
import { type Action, flatten } from '../decode'
import { type Ownership, ownershipAfter } from '../settings'
import { caution, grave, note, type Risk, type RiskContext } from './risk'

const mostOutcomes = 64

const changesOwners = (action: Action, safe: Address): boolean =>
  flatten(action).some(
    (each) => each.kind === 'setting' && each.account === safe && !('target' in each.setting),
  )

/** Every ownership that the queue could leave. Any of a nonce's rivals may run, so none of them can hide a part of a takeover. */
function outcomesOf(
  today: Ownership,
  { safe, queue = [] }: RiskContext,
  before: bigint | undefined,
): Ownership[] {
  const earlier = queue.filter(({ nonce }) => before === undefined || nonce < before)
  let outcomes = [today]
  for (const nonce of unique(
    earlier.filter(({ action }) => changesOwners(action, safe)).map((each) => each.nonce),
  )) {
    const rivals = earlier.filter((each) => each.nonce === nonce)
    const next = outcomes.flatMap((start) =>
      rivals.map(({ action }) => ownershipAfter(safe, start, [action])),
    )
    // The ones with the most new owners are kept.
    const strangers = ({ owners }: Ownership): number =>
      owners.filter((owner) => !today.owners.includes(owner)).length
    outcomes = uniqueBy(next, ({ owners, threshold }) => `${threshold} ${owners}`)
      .sort((a, b) => strangers(b) - strangers(a))
      .slice(0, mostOutcomes)
  }
  return outcomes
}

const thresholdRisk = (threshold: number, title: string): Risk =>
  (threshold === 1 ? grave : caution)(
    'threshold',
    title,
    'Fewer stolen keys would be enough to empty the Safe.',
    String(threshold),
  )

function changeRisks(
  today: Ownership,
  { owners, threshold }: Ownership,
  { safe, mine }: RiskContext,
): Risk[] {
  const isMine = (owner: Address): boolean => mine.includes(owner)
  const newcomers = owners.filter((owner) => !today.owners.includes(owner))
  // The Safe as its own owner can sign nothing, and nobody has the key of a burn address.
  const able = owners.filter((owner) => owner !== safe && BigInt(owner) > 0xffffn).length
  const risks: Risk[] = []
  if (threshold > able)
    risks.push(
      grave(
        'lock-out',
        'The threshold could never be met again',
        `It would take ${threshold} signatures, and only ${count(able, 'owner')} could sign.`,
        'all',
      ),
    )
  if (today.owners.some(isMine) && !owners.some(isMine))
    risks.push(
      grave(
        'lock-out',
        'You would no longer be an owner',
        'None of your connected accounts could sign for this Safe afterwards.',
        'you',
      ),
    )
  if (newcomers.length >= threshold)
    risks.push(
      grave(
        'takeover',
        'New owners could act alone',
        "They would meet the threshold without any of today's owners.",
        newcomers.toSorted().join(),
      ),
    )
  else if (threshold < today.threshold)
    risks.push(thresholdRisk(threshold, `Lowers the threshold to ${threshold}`))
  return risks
}

/** With no node, the calls alone still show a takeover, and a threshold of one. */
function blindRisks(starts: Ownership[], action: Action, context: RiskContext): Risk[] {
  const ends = starts.map((start) => ownershipAfter(context.safe, start, [action]))
  const nobody = { owners: [], threshold: 0 }
  return [
    ...ends
      .filter(({ threshold }) => threshold > 0)
      .flatMap((end) => [
        ...changeRisks(nobody, end, context).filter(({ code }) => code === 'takeover'),
        ...(end.threshold === 1 ? [thresholdRisk(1, 'Leaves a threshold of 1')] : []),
      ]),
    note(
      'unchecked',
      "Today's owners were not checked",
      'With no node, a lock-out or a lower threshold would be missed.',
      'owners',
    ),
  ]
}

/** A takeover can be spread over several queued transactions, so a change is judged on top of those below `nonce`. */
export function ownershipRisks(action: Action, context: RiskContext, nonce?: bigint): Risk[] {
  const { safe, state, simulation } = context
  if (!changesOwners(action, safe)) return []
  if (!state) return blindRisks(outcomesOf({ owners: [], threshold: 0 }, context, nonce), action, context)
  const starts = [
    ...outcomesOf(state, context, nonce),
    ...(simulation?.outcome === 'succeeds' ? [simulation.effects.before] : []),
  ]
  return starts.flatMap((start) => changeRisks(state, ownershipAfter(safe, start, [action]), context))
}
