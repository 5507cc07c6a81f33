// What a reading leaves open: to a person with a budget, to anyone at all, or to something that its bytes do not show.
import { nameIn, symbolOf } from '../describe'
import type { Role } from '../readers/reader'
import { caution, grave, knownIn, type Risk, type RiskContext } from './risk'

type Exposure = Extract<Role, { role: 'fee' | 'budget' | 'mandate' | 'unclaimed' | 'unseen' }>

export function exposureRisks(role: Exposure, context: RiskContext): Risk[] {
  const { words } = context
  const { party } = role
  const who = nameIn(words, party)
  if (role.role === 'fee') return []
  if (role.role === 'mandate')
    return knownIn(context).has(party)
      ? []
      : [
          caution(
            'mandate',
            `${who} may get to act for the Safe`,
            `The call names ${party} as a spender or a manager, and it is not in your address book.`,
            party,
          ),
        ]
  if (role.role === 'unseen') {
    const why = `What is signed does not show it, and ${who} acts on it all the same. Check it at its source.`
    return [caution('unseen', `Shards cannot see ${role.what}`, why, `${party} ${role.what}`)]
  }
  const what = role.token ? symbolOf(words, role.token) : words.currency.symbol
  const subject = `${party} ${role.token ?? ''}`
  if (role.role === 'unclaimed') {
    const why = `It is left open at ${who}, and whoever comes first gets it for nothing, or next to nothing.`
    return [grave('unclaimed', `Anyone could take the ${what}`, why, subject)]
  }
  const stranger = knownIn(context).has(party) ? '' : ` ${party} is not in your address book.`
  return [
    caution(
      'budget',
      `${who} can spend the Safe's ${what} without the owners`,
      `Nobody else has to sign, up to the limit.${stranger}`,
      subject,
    ),
  ]
}
