import type { Address } from 'viem'
import { count } from '../../core/text'
import type { Action } from '../decode'
import { flatten } from '../decode'
import { ownershipAfter } from '../settings'
import type { Circumstances, Risk } from './risk'
import { caution, grave } from './risk'

export function ownershipRisks(action: Action, { safe, state, mine, simulation }: Circumstances): Risk[] {
  const changesOwners = flatten(action).some((each) => each.kind === 'setting' && !('target' in each.setting))
  // A takeover can be spread over several queued transactions, so a change is judged on top of those before it.
  const start = changesOwners && simulation?.outcome === 'succeeds' ? simulation.effects.before : state
  const { owners, threshold } = ownershipAfter(safe, start, [action])
  const isMine = (owner: Address): boolean => mine.includes(owner)
  const kept = owners.filter((owner) => state.owners.includes(owner)).length
  // The Safe as its own owner can sign nothing, and nobody has the key of a burn address.
  const able = owners.filter((owner) => owner !== safe && BigInt(owner) > 0xffffn).length
  const risks: Risk[] = []
  if (threshold > able)
    risks.push(
      grave(
        'lock-out',
        'The threshold could never be met again',
        `It would take ${threshold} signatures, and only ${count(able, 'owner')} could sign.`,
      ),
    )
  if (state.owners.some(isMine) && !owners.some(isMine))
    risks.push(
      grave(
        'lock-out',
        'You would no longer be an owner',
        'None of your connected accounts could sign for this Safe afterwards.',
      ),
    )
  if (owners.length - kept >= threshold)
    risks.push(
      grave(
        'takeover',
        'New owners could act alone',
        "They would meet the threshold without any of today's owners.",
      ),
    )
  else if (threshold < state.threshold)
    risks.push(
      (threshold === 1 ? grave : caution)(
        'threshold',
        `Lowers the threshold to ${threshold}`,
        'Fewer stolen keys would be enough to empty the Safe.',
      ),
    )
  return risks
}
