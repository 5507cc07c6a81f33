import { type Address, zeroAddress } from 'viem'
import { unique } from '../../core/lists'
import { count } from '../../core/text'
import type { Action } from '../decode'
import { nameIn } from '../describe'
import { valuesIn } from '../readers/abiFields'
import type { Payment, Role } from '../readers/reader'
import { partyOf, paymentsIn, rolesOf } from '../roles'
import { permit2 } from '../tokens'
import { findLookAlikes } from './lookAlikes'
import { caution, grave, knownIn, type Risk, type RiskContext } from './risk'

const mostStrangers = 3
const deadAddress = '0x000000000000000000000000000000000000dEaD'

function lookAlikeRisks(parties: Address[], payees: Address[], context: RiskContext): Risk[] {
  const { words, tokens, famous = [] } = context
  const protocols: Address[] = [...(tokens?.trusted ?? []), ...famous, permit2]
  const known = new Set([...knownIn(context), ...protocols])
  const contracts = new Set([...protocols, ...parties.filter((party) => !payees.includes(party))])
  return Array.from(findLookAlikes(parties, known, contracts), ([party, twin]) =>
    grave(
      'look-alike',
      `${party} only resembles ${words.nameOf(twin) ?? 'an address that you know'}`,
      `The one that you know is ${twin}. Thieves plant such addresses in a Safe's history.`,
      party,
    ),
  )
}

function lossRisk({ to, token }: Payment, { words, recipients }: RiskContext): Risk | undefined {
  if (to === token)
    return grave(
      'own-contract',
      "Sends tokens to the token's own contract",
      'They can almost never be got back from there.',
      to,
    )
  if (to === zeroAddress || to === deadAddress)
    return grave(
      'burn',
      `Sends to the ${to === zeroAddress ? 'zero' : 'dead'} address`,
      'Nobody can ever spend from it.',
      to,
    )
  const elsewhere = recipients?.safesElsewhere[to]
  return elsewhere
    ? grave(
        'safe-elsewhere',
        `${nameIn(words, to)} is a Safe on ${elsewhere}, but nothing here`,
        'Its owners may never be able to reach what is sent to it on this network.',
        to,
      )
    : undefined
}

/** `others` are further addresses that must not merely resemble a known one. */
export function partyRisks(roles: readonly Role[], others: readonly Address[], context: RiskContext): Risk[] {
  const { words, recipients } = context
  const payments = paymentsIn(roles)
  const payees = unique(payments.map(({ to }) => to))
  const risks = [
    ...lookAlikeRisks(unique([...roles.map(partyOf), ...others]), payees, context),
    ...payments.flatMap((payment) => lossRisk(payment, context) ?? []),
  ]
  const warned = new Set(risks.map(({ subject }) => subject))
  const strangers = recipients ? payees.filter((to) => !knownIn(context).has(to) && !warned.has(to)) : []
  const who =
    strangers.length > mostStrangers
      ? count(strangers.length, 'new recipient')
      : strangers.map((to) => nameIn(words, to)).join(', ')
  if (strangers.length > 0)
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
      subject: 'recipients',
      level: strangers.length > 0 ? 'caution' : 'note',
      title: 'The recipient was not fully checked',
      why: recipients.gaps.join(' '),
    })
  return risks
}

/** The addresses that a call trusts without giving them a role: the contract that it calls, its arguments, and a new owner or module. */
export function trustedBy(action: Action): Address[] {
  if (action.kind === 'read')
    return [
      action.call.to,
      ...valuesIn(action.reading.fields).flatMap((value) => (value.type === 'party' ? [value.address] : [])),
    ]
  if (action.kind !== 'setting') return action.call.operation === 0 ? [action.call.to] : []
  const { setting } = action
  if (setting.change === 'remove-owner' || setting.change === 'disable-module') return []
  return 'owner' in setting ? [setting.owner] : 'target' in setting ? [setting.target] : []
}

export const recipientRisks = (actions: Action[], context: RiskContext): Risk[] =>
  partyRisks(
    actions.flatMap((action) => rolesOf(action, context.words.tokens)),
    actions.flatMap(trustedBy),
    context,
  )
