// Who gets the proceeds, who may spend and who gains control, whether a reading or a simulation told it.
import { type Address, zeroAddress } from 'viem'
import { nameIn } from '../describe'
import type { Handover, Role } from '../readers/reader'
import { tokenOfRole } from '../roles'
import { exposureRisks } from './ofExposure'
import { grantRisks } from './ofGrants'
import { tokenRisks } from './ofTokens'
import { caution, grave, isCreated, isPlainKey, knownIn, type Risk, type RiskContext } from './risk'

/** `what` says what the party gets, where that is known. */
export function divertedRisk(party: Address, context: RiskContext, what = 'the proceeds'): Risk {
  const isKnown = knownIn(context).has(party)
  return (isKnown ? caution : grave)(
    'diverted',
    `${nameIn(context.words, party)} gets ${what} instead of the Safe`,
    isKnown
      ? `Check that ${party} is meant to.`
      : `${party} is not in your address book, and the Safe has not paid it lately. This is how a tampered site steals.`,
    party,
  )
}

export function handoverRisks({ party, over, right }: Handover, context: RiskContext): Risk[] {
  const { safe, state, named, words } = context
  if (party === safe) return []
  const [who, what, subject] = [nameIn(words, party), nameIn(words, over), `${over} ${party}`]
  // An earlier payee is not thereby trusted with a contract.
  const isOwner = state?.owners.includes(party) === true
  const isNamed = isOwner || named.includes(party)
  const aside = isOwner
    ? ` ${who} is one of the Safe's owners, and could then act alone.`
    : isNamed
      ? ''
      : ` ${party} is not in your address book.`
  const make = isNamed ? caution : grave
  if (right === 'votes')
    return [
      caution(
        'votes-delegated',
        over === safe ? `${who} votes for the Safe` : `${who} votes with the Safe's ${what}`,
        `The tokens stay in the Safe.${aside}`,
        subject,
      ),
    ]
  if (right === 'role')
    return [
      make(
        'role-granted',
        `Gives ${who} a role in ${what}`,
        `A role can let its holder mint, move funds or give out further roles.${aside}`,
        subject,
      ),
    ]
  if (right === 'code')
    return [
      ((isNamed && !isPlainKey(context, party)) || isCreated(context, party) ? caution : grave)(
        'proxy-upgraded',
        `Replaces the code of ${what}`,
        `The code at ${party} will control all that the contract holds or may spend.${aside}`,
        subject,
      ),
    ]
  return party === zeroAddress
    ? [
        grave(
          'control-renounced',
          `Gives up control of ${what} for good`,
          'Nobody will be able to change, pause or upgrade it.',
          over,
        ),
      ]
    : [
        make(
          'control-given',
          `Hands control of ${what} to ${who}`,
          `The Safe cannot take it back.${aside}`,
          subject,
        ),
      ]
}

/** `account` is the one that makes the call or signs the message. */
export function roleRisks(roles: readonly Role[], account: Address, context: RiskContext): Risk[] {
  const isHome = (party: Address): boolean => party === account || party === context.safe
  return roles.flatMap((role): Risk[] => {
    const ofToken = tokenOfRole(role).flatMap((token) => tokenRisks(token, context))
    if (role.role === 'payment') return ofToken
    if (role.role === 'spender') return [...ofToken, ...grantRisks(context, role.grant, role.amount)]
    if (role.role !== 'control' && role.role !== 'proceeds') return exposureRisks(role, context)
    if (isHome(role.party)) return []
    return role.role === 'control' ? handoverRisks(role, context) : [divertedRisk(role.party, context)]
  })
}
