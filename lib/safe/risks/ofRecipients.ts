import { type Address, zeroAddress } from 'viem'
import { count } from '../../core/text'
import { type Action, recipientOf, tokenOf } from '../decode'
import { nameIn } from '../describe'
import type { Circumstances, Risk } from './risk'
import { caution, grave } from './risk'

const ends = (address: Address): string => `${address.slice(2, 5)}${address.slice(-4)}`.toLowerCase()
const mostStrangers = 3

export function recipientRisks(
  actions: Action[],
  { safe, state, words, mine, named, recipients }: Circumstances,
): Risk[] {
  const known = new Set([safe, ...state.owners, ...mine, ...named, ...(recipients?.paidBefore ?? [])])
  // Poisoners match the first and last few digits, which is all that most screens show.
  const byEnds = new Map([...known].map((address) => [ends(address), address]))
  const strangers = new Set<Address>()
  const risks = actions.flatMap((action): Risk[] => {
    const to =
      recipientOf(action) ??
      (action.kind === 'grant'
        ? action.grant.spender
        : action.kind === 'setting' && 'owner' in action.setting
          ? action.setting.owner
          : undefined)
    if (!to) return []
    const twin = known.has(to) ? undefined : byEnds.get(ends(to))
    if (twin)
      return [
        grave(
          'look-alike',
          `${to} only resembles ${words.nameOf(twin) ?? 'an address that you know'}`,
          `The one that you know is ${twin}. Thieves plant such addresses in a Safe's history.`,
        ),
      ]
    if (!recipientOf(action)) return []
    if (to === tokenOf(action))
      return [
        grave(
          'own-contract',
          "Sends tokens to the token's own contract",
          'They can almost never be got back from there.',
        ),
      ]
    if (to === zeroAddress)
      return [grave('burn', 'Sends to the zero address', 'Nobody can ever spend from it.')]
    const elsewhere = recipients?.safesElsewhere[to]
    if (elsewhere)
      return [
        grave(
          'safe-elsewhere',
          `${nameIn(words, to)} is a Safe on ${elsewhere}, but nothing here`,
          'Its owners may never be able to reach what is sent to it on this network.',
        ),
      ]
    if (recipients && !known.has(to)) strangers.add(to)
    return []
  })
  const who =
    strangers.size > mostStrangers
      ? count(strangers.size, 'new recipient')
      : [...strangers].map((to) => nameIn(words, to)).join(', ')
  if (strangers.size > 0)
    risks.push(
      caution(
        'first-time',
        `First payment to ${who}`,
        'Not in your address book or recent payments. Check the full address with its owner.',
      ),
    )
  // Some public node is nearly always down, and a warning on every payment to a friend would teach people to skip warnings.
  if (recipients?.gaps?.length)
    risks.push({
      code: 'unchecked',
      level: strangers.size > 0 ? 'caution' : 'note',
      title: 'The recipient was not fully checked',
      why: recipients.gaps.join(' '),
    })
  return risks
}
