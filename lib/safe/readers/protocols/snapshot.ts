import { zeroHash } from 'viem'
import { address, uint } from '../../../core/schemas'
import type { TypedData } from '../../typedData'
import { functionReader } from '../functionReader'
import {
  type Field,
  type Phrase,
  party,
  type Reader,
  type Role,
  say,
  text,
  time,
  type Value,
} from '../reader'
import { fieldsOf } from '../typedTypes'
import { nameInWord, numbered, optional, venueOf } from './wording'

/** Snapshot has changed its fields and their types over the years, so a message is known by those that it must have. */
const needed: Record<string, string[] | undefined> = {
  Vote: ['from', 'space', 'proposal', 'choice'],
  Proposal: ['from', 'space', 'title', 'choices', 'start', 'end'],
  CancelProposal: ['from', 'space', 'proposal'],
  Alias: ['from', 'alias'],
}

const plainField = /^(address|string|bytes32|uint32|uint64|string\[\]|uint32\[\]) \w+$/
const labels = new Map([
  ['timestamp', 'Signed at'],
  ['start', 'Voting starts'],
  ['end', 'Voting ends'],
  ['snapshot', 'Votes are counted at block'],
  ['type', 'Kind of vote'],
])

function valueOfField(name: string, value: unknown): Value {
  if (Array.isArray(value)) return numbered(value.map((item) => text(String(item))))
  const seconds = ['timestamp', 'start', 'end'].includes(name) ? uint.safeParse(value).data : undefined
  const account = name === 'from' || name === 'alias' ? address.safeParse(value).data : undefined
  return seconds !== undefined ? time(seconds) : account ? party(account) : text(String(value))
}

function sentenceOf({ primaryType, message, types }: TypedData): Phrase {
  const space = say`${text(String(message.space))} on Snapshot`
  if (primaryType === 'Proposal') return say`Propose “${text(String(message.title))}” in ${space}`
  if (primaryType === 'CancelProposal') return say`Delete a proposal of ${space}`
  if (primaryType === 'Alias')
    return say`Let ${valueOfField('alias', message.alias)} vote and propose for the Safe on Snapshot`
  // The names of the choices are not signed. A choice in text is a set of weights, or is encrypted.
  const choices =
    types.Vote?.find(({ name }) => name === 'choice')?.type === 'string' ? [] : [message.choice].flat()
  return choices.length === 0
    ? say`Vote on a proposal of ${space}`
    : say`Vote for choice${choices.length > 1 ? 's' : ''} ${text(choices.join(', '))} on a proposal of ${space}`
}

export const snapshot: Reader = {
  source: 'Shards',
  readTypedData(typedData, { account }) {
    const { domain, primaryType, message } = typedData
    if (
      domain.name !== 'snapshot' ||
      domain.verifyingContract !== undefined ||
      !Object.hasOwn(needed, primaryType)
    )
      return undefined
    const fields = fieldsOf(typedData, primaryType)
    const names = fields.map((field) => field.split(' ')[1] ?? '')
    if (
      !fields.every((field) => plainField.test(field)) ||
      !needed[primaryType]?.every((name) => names.includes(name))
    )
      return undefined
    const alias = primaryType === 'Alias' ? address.safeParse(message.alias).data : undefined
    return {
      sentence: sentenceOf(typedData),
      fields: names
        .filter((name) => message[name] !== '')
        .map(
          (name): Field => [
            labels.get(name) ?? name.charAt(0).toUpperCase() + name.slice(1),
            valueOfField(name, message[name]),
          ],
        ),
      roles: alias ? [{ role: 'control', party: alias, right: 'votes', over: account }] : [],
    }
  },
}

const registry = '0x469788fE6E9E9681C6ebF3bF78e7Fd26Fc015446'
const registrySignatures = [
  'function setDelegate(bytes32 space, address delegate)',
  'function clearDelegate(bytes32 space)',
] as const

export const delegateRegistry = functionReader(
  'Shards',
  registrySignatures,
  ({ args: [space, delegate] }, { to }, { account }) => {
    const { source, venue } = venueOf(to === registry, 'Snapshot', to)
    const votes = say`the votes in ${space === zeroHash ? 'every space' : nameInWord(space)} on ${venue}`
    const roles: Role[] = delegate
      ? [{ role: 'control', party: delegate, right: 'votes', over: account }]
      : []
    return {
      source,
      sentence: delegate ? say`Delegate ${votes} to ${party(delegate)}` : say`Stop delegating ${votes}`,
      fields: [
        ...(delegate ? [['Delegate', party(delegate)] as Field] : []),
        ...optional(space !== zeroHash, ['Space', nameInWord(space)]),
        ['Contract', party(to)],
      ],
      roles,
    }
  },
)
