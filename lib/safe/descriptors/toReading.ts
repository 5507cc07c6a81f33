// From what a descriptor shows to a reading: a sentence, all that the descriptor leaves out, and who gets the proceeds.
import type { AbiParameter, Address } from 'viem'
import { lookUp } from '../../core/json'
import { unique } from '../../core/lists'
import { valuesIn } from '../readers/abiFields'
import {
  type Field,
  forWhom,
  type Phrase,
  type Reading,
  type Role,
  say,
  text,
  type Value,
} from '../readers/reader'
import type { TypedData } from '../typedData'
import type { Interpretation } from './interpret'

/** ERC-7730 has no roles, so they are told by the names that contracts give their parameters. */
const names = {
  receiver: /^_?(to|for|receiver|recipient|beneficiary|mintTo|dstReceiver|destAddress)_?$/i,
  receiverLabel: /^(beneficiary|recipient|receiver)$/i,
  /** The holder of a position, who gains by what is put in and owes what is taken out. */
  holder: /^_?onBehalf(Of)?$/i,
  takingOut: /borrow|withdraw/i,
  agent: /^_?(spender|operator|delegate|(position)?manager|authorized)$/i,
}

/** Routers take 0 and 1 for the sender, and 2 for themselves. */
const [lastForSender, itself] = [1n, 2n]

/** Typed data's structure in the form of an ABI's. Its types may be recursive, so each level is made when it is looked at. */
export function parametersOf({ types }: TypedData, structure: string): AbiParameter[] {
  return (lookUp(types, structure) ?? []).map(({ name, type }) => {
    const [base = ''] = type.split('[')
    if (!lookUp(types, base)) return { name, type }
    let components: AbiParameter[] | undefined
    return {
      name,
      type: type.replace(base, 'tuple'),
      get components() {
        components ??= parametersOf({ types } as TypedData, base)
        return components
      },
    }
  })
}

function figureOf(value: Value): string {
  if (value.type === 'party') return value.address.toLowerCase()
  return 'text' in value ? String(value.figure ?? value.text).toLowerCase() : ''
}

/** `all` without the values that are shown, each as often as it is shown. */
function leftOut(all: readonly Field[], shown: string[]): Field[] {
  return all.flatMap(([label, value]): Field[] => {
    if (value.type === 'group') {
      const fields = leftOut(value.fields, shown)
      return fields.length > 0 ? [[label, { type: 'group', fields }]] : []
    }
    const figure = figureOf(value)
    const index = shown.indexOf(figure)
    if (index >= 0) shown.splice(index, 1)
    return index >= 0 || figure === '0x' || figure === 'none' ? [] : [[label, value]]
  })
}

const partiesIn = (fields: readonly Field[], name: RegExp): Address[] =>
  fields.flatMap(([label, value]) => {
    if (value.type === 'group') return partiesIn(value.fields, name)
    return value.type === 'party' && name.test(label) ? [value.address] : []
  })

const mostInSentence = 3
/** Any other label, such as "Fee" or "Maximum", changes what the figure means, and so stays with it. */
const plainLabel =
  /^(amount( to \w+)?|(deposit|stake|supply|withdraw\w*|repay) (amount|assets?)|send|assets)$/i

function sentenceOf({ intent, sentence, fields }: Interpretation): Phrase {
  if (sentence) return sentence
  const amounts = fields.filter(([, value]) => value.type === 'amount')
  const [first, ...others] = amounts
  // The items of a list have numbered labels, and one of them must not pass for the whole.
  if (!first || amounts.length > mostInSentence || others.some(([label]) => /\d$/.test(label)))
    return [intent]
  const isPlain = plainLabel.test(first[0])
  const lead = isPlain ? say`${intent}${intent.includes(' ') ? ':' : ''} ${first[1]}` : [intent]
  const labelled = (isPlain ? others : amounts).flatMap(
    ([label, value], index) => say`${index > 0 ? '; ' : ''}${label.toLowerCase()}: ${value}`,
  )
  return labelled.length > 0 ? say`${lead} (${labelled})` : lead
}

type Context = { account: Address; contract: Address; owner?: string; source: string }

function rolesIn(
  { intent, fields, calls }: Interpretation,
  all: readonly Field[],
  contract: Address,
): Role[] {
  const callees = calls.map(({ call }) => call.to)
  const receivers = unique([
    ...partiesIn(all, names.receiver),
    ...partiesIn(fields, names.receiverLabel),
    ...(names.takingOut.test(intent) ? [] : partiesIn(all, names.holder)),
  ]).filter((receiver) => BigInt(receiver) > lastForSender && !callees.includes(receiver))
  return [
    ...receivers.map(
      (party): Role =>
        party === contract || BigInt(party) === itself
          ? { role: 'unseen', party: contract, what: 'who gets the proceeds that stay in the contract' }
          : { role: 'proceeds', party },
    ),
    ...partiesIn(all, names.agent).flatMap((party): Role[] =>
      BigInt(party) > itself ? [{ role: 'mandate', party }] : [],
    ),
  ]
}

/** `all` has every argument, under its own name. */
export function toReading(
  shown: Interpretation,
  all: readonly Field[],
  { account, contract, owner, source }: Context,
): Reading {
  const parties = valuesIn(shown.fields)
    .filter(({ type }) => type === 'party')
    .map(figureOf)
  const rest = leftOut(all, [...shown.figures.filter((figure) => !parties.includes(figure)), ...parties])
  const roles = rolesIn(shown, all, contract)
  const sentence = sentenceOf(shown)
  const isSaid = (address: Address): boolean =>
    address === account ||
    sentence.some((part) => typeof part === 'object' && part.type === 'party' && part.address === address)
  const [other] = roles.flatMap((role) =>
    (role.role === 'proceeds' || role.role === 'mandate') && !isSaid(role.party) ? [role.party] : [],
  )
  const hasVenue = sentence.some((part) => typeof part === 'string' && part.includes(' on '))
  const venue = !owner ? [] : hasVenue ? say` (${text(owner)})` : say` on ${text(owner)}`
  return {
    source,
    sentence: say`${sentence}${venue}${other ? forWhom(other, account) : []}`,
    fields: [
      ...shown.fields,
      ['Contract', { type: 'party', address: contract }],
      ...(rest.length > 0 ? [['Not shown by the descriptor', { type: 'group', fields: rest }] as Field] : []),
    ],
    roles,
    calls: shown.calls.map(({ call, from }) => ({
      call,
      account: from ?? (call.to === contract ? account : contract),
    })),
  }
}
