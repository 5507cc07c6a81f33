// From what a descriptor shows to a reading: a sentence, all that the descriptor leaves out, and who gets the proceeds.
import { type AbiParameter, type Address, zeroAddress } from 'viem'
import { lookUp } from '../../core/json'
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

/** ERC-7730 has no roles, so they are told by the names that contracts give these parameters. */
const receiverName =
  /^_?(to|for|receiver|recipient|beneficiary|onBehalf(Of)?|mintTo|dstReceiver|destAddress)_?$/i
const receiverLabel = /^(beneficiary|recipient|receiver)$/i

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

const figureOf = (value: Value): string =>
  value.type === 'party' ? value.address.toLowerCase() : 'text' in value ? value.text.toLowerCase() : ''

/** `all` without the values that are shown, each as often as it is shown. */
function leftOut(all: readonly Field[], shown: string[]): Field[] {
  return all.flatMap(([label, value]): Field[] => {
    if (value.type === 'group') {
      const fields = leftOut(value.fields, shown)
      return fields.length > 0 ? [[label, { type: 'group', fields }]] : []
    }
    const figure = figureOf(value)
    const index = shown.findIndex(
      (each) =>
        each === figure ||
        each === figure.replaceAll(',', '') ||
        (figure.startsWith('unlimited') && each.length > 28 && /^\d+$/.test(each)),
    )
    if (index >= 0) shown.splice(index, 1)
    return index >= 0 || figure === '0x' || figure === 'none' ? [] : [[label, value]]
  })
}

function receiversIn(fields: readonly Field[], names: RegExp): Address[] {
  return fields.flatMap(([label, value]) => {
    if (value.type === 'group') return receiversIn(value.fields, names)
    return value.type === 'party' && names.test(label) ? [value.address] : []
  })
}

function sentenceOf({ intent, sentence, fields }: Interpretation): Phrase {
  if (sentence) return sentence
  const [first, second] = fields.filter(([, value]) => value.type === 'amount')
  if (!first) return [intent]
  const lead = say`${intent}${intent.includes(' ') ? ':' : ''} ${first[1]}`
  return second ? say`${lead} (${second[0].toLowerCase()}: ${second[1]})` : lead
}

type Context = { account: Address; contract: Address; owner?: string; source: string }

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
  const callees = shown.calls.map(({ call }) => call.to)
  // Many contracts take the zero address for the sender.
  const receivers = [
    ...new Set([...receiversIn(all, receiverName), ...receiversIn(shown.fields, receiverLabel)]),
  ].filter((receiver) => receiver !== zeroAddress && receiver !== contract && !callees.includes(receiver))
  const sentence = sentenceOf(shown)
  const other = receivers.find((receiver) => receiver !== account)
  const isNamed = sentence.some(
    (part) => typeof part === 'object' && part.type === 'party' && part.address === other,
  )
  return {
    source,
    sentence: say`${sentence}${owner ? say` on ${text(owner)}` : []}${other && !isNamed ? forWhom(other, account) : []}`,
    fields: [
      ...shown.fields,
      ['Contract', { type: 'party', address: contract }],
      ...(rest.length > 0 ? [['Not shown by the descriptor', { type: 'group', fields: rest }] as Field] : []),
    ],
    roles: receivers.map((party): Role => ({ role: 'proceeds', party })),
    calls: shown.calls.map(({ call, from }) => ({
      call,
      account: from ?? (call.to === contract ? account : contract),
    })),
  }
}
