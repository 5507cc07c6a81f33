// A site's request is refused where wallets disagree on its hash. A proposal that owners already share is not
// held to this, since its signatures settle which hash is meant.

import { invalid } from '../core/errors'
import { lookUp } from '../core/json'
import { unique } from '../core/lists'
import { shorten } from '../core/text'
import { texts } from '../core/texts'
import { parseTypedData, type TypedData } from './typedData'

const stringsAndNumbers = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g

/** Shards reads every digit of a bare number, where other wallets read the nearest float. */
function roundedNumberIn(json: string): string | undefined {
  for (const [token] of json.matchAll(stringsAndNumbers))
    if (/^-?\d{16,80}$/.test(token) && BigInt(token) !== BigInt(Number(token)))
      return `the number ${token} is too large for JSON, so wallets round it. Send it as text.`
  return undefined
}

function ambiguityIn({ types, primaryType }: TypedData, version: 3 | 4): string | undefined {
  const isStruct = (name: string): boolean => lookUp(types, name) !== undefined
  const used = new Set(['EIP712Domain', primaryType])
  for (const name of used) {
    const fields = lookUp(types, name) ?? []
    if (unique(fields.map((field) => field.name)).length < fields.length)
      return `the type ${name} has two fields of one name.`
    if (version === 3 && fields.some(({ type }) => type.endsWith(']')))
      return 'eth_signTypedData_v3 has no lists. Use eth_signTypedData_v4.'
    const inner = fields.flatMap(({ type }) => unique([type, type.split('[')[0] ?? ''])).filter(isStruct)
    if (name === 'EIP712Domain' && inner.length > 0) return 'its domain holds a structure.'
    // MetaMask finds a type's dependencies by the first word of its name.
    const [word = ''] = /^\w*/.exec(name) ?? []
    const odd = inner.find((each) => /\W/.test(each))
    if (odd || (word !== name && (inner.length > 0 || isStruct(word))))
      return `wallets hash the type ${odd ?? name} in different ways, since its name is not one word.`
    for (const each of inner) used.add(each)
  }
  return undefined
}

/** `json` is the text of the whole request that held `input`. */
export function parseTypedRequest(input: unknown, json: string, version: 3 | 4 = 4): TypedData {
  const typedData = parseTypedData(input)
  const problem = roundedNumberIn(typeof input === 'string' ? input : json) ?? ambiguityIn(typedData, version)
  if (problem) throw invalid(`${texts.invalidTypedData}: ${shorten(problem, 300)}`)
  return typedData
}
