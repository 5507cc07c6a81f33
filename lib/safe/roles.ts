// Who pays, who receives and who gains a right, in one form for all that can be read.
import type { Address } from 'viem'
import type { Action } from './decode'
import type { MessageMeaning } from './messageMeaning'
import type { Payment, Phrase, Reading, Role } from './readers/reader'
import { takersIn } from './readers/witness'
import type { Tokens } from './tokens'

export const rolesOf = (action: Action, tokens: Tokens): Role[] => {
  const { call, account } = action
  switch (action.kind) {
    case 'coin':
      return [{ role: 'payment', from: account, to: call.to, amount: call.value }]
    case 'transfer': {
      const { from, to, amount } = action
      const what = tokens[call.to]?.standard === 'erc721' ? { id: amount, amount: 1n } : { amount }
      return [{ role: 'payment', from, to, token: call.to, ...what }]
    }
    case 'nft':
      return action.items.map(({ id, amount = 1n }) => ({
        role: 'payment',
        from: action.from,
        to: action.to,
        token: call.to,
        id,
        amount,
      }))
    case 'grant':
      return [{ role: 'spender', grant: action.grant, amount: action.amount }]
    case 'read':
      return action.reading.roles ?? []
    default:
      return []
  }
}

export function rolesInMessage(meaning: MessageMeaning): Role[] {
  if (meaning.kind === 'read') return meaning.reading.roles ?? []
  if (meaning.kind === 'typed') return (meaning.takers ?? []).map((party) => ({ role: 'proceeds', party }))
  if (meaning.kind !== 'permit') return []
  return [
    ...meaning.grants.map(({ grant, amount }): Role => ({ role: 'spender', grant, amount })),
    ...takersIn(meaning.witness).map((party): Role => ({ role: 'proceeds', party })),
  ]
}

export const paymentsIn = (roles: readonly Role[]): Payment[] =>
  roles.filter((role) => role.role === 'payment')

export function partyOf(role: Role): Address {
  if (role.role === 'payment') return role.to
  return role.role === 'spender' ? role.grant.spender : role.party
}

export function tokenOfRole(role: Role): Address[] {
  if (role.role === 'spender') return [role.grant.token]
  return role.role === 'payment' && role.token ? [role.token] : []
}

function tokensInValue(value: Phrase[number]): Address[] {
  if (typeof value === 'string') return []
  if (value.type === 'group') return value.fields.flatMap(([, inner]) => tokensInValue(inner))
  return value.type === 'amount' && value.token ? [value.token] : []
}

/** The tokens whose facts it takes to put a reading into words. */
export const tokensInReading = ({ sentence, fields, roles = [], steps = [] }: Reading): Address[] => [
  ...[...sentence, ...fields.map(([, value]) => value)].flatMap(tokensInValue),
  ...roles.flatMap(tokenOfRole),
  ...steps.flatMap(tokensInReading),
]

export const tokensInAction = (action: Action): Address[] =>
  action.kind === 'read' ? tokensInReading(action.reading) : rolesOf(action, {}).flatMap(tokenOfRole)
