// Arguments as people and scripts write them: text or real JSON, and lists in any kind of quotes or none.

import { type AbiParameter, type Address, encodeFunctionData, type Hex } from 'viem'
import { parseAddress } from '../core/addresses'
import { invalid, messageOf } from '../core/errors'
import { shiftDecimal } from '../core/fiat'
import { isRecord, lookUp, parseJson, toJson } from '../core/json'
import { limits } from '../core/limits'
import { hex, readInteger } from '../core/schemas'
import { quote } from '../core/text'
import { componentsOf, listIn } from '../safe/abiTypes'

type ReadAddress = (text: string) => Address

/** `left` is how many more values may be read. */
type Reading = { left: number; readAddress: ReadAddress }

const tooMany = (): Error => invalid(`it has more values than the limit of ${limits.values}.`)

function unquote(token: string): string {
  if (token.startsWith("'")) return token.slice(1, -1).replace(/\\(['\\])/g, '$1')
  try {
    return JSON.parse(token)
  } catch (error) {
    throw invalid(`${quote(token)} is not properly quoted.`, error)
  }
}

/** Reads "[a, 'b', [1, 2]]" into lists of text, so that no number passes through a float. */
function parseList(text: string): unknown[] {
  const malformed = (): Error => invalid(`${quote(text)} is not a list such as [1, 2].`)
  const token = /\s*([[\](),]|"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|[^[\](),"'\s][^[\](),]*)/y
  const top: unknown[] = []
  const open = [top]
  let wantsValue = true
  let commas = 0
  for (const end = text.trimEnd().length; token.lastIndex < end; ) {
    const found = token.exec(text)?.[1]
    const list = open.at(-1)
    if (!found || !list) throw malformed()
    if (found === ',' && ++commas > limits.values) throw tooMany()
    const closes = found === ']' || found === ')'
    if (!closes && wantsValue === (found === ',')) throw malformed()
    wantsValue = found === ',' || found === '[' || found === '('
    if (closes) open.pop()
    else if (found === '[' || found === '(') {
      const inner: unknown[] = []
      list.push(inner)
      if (open.push(inner) > limits.nesting + 1)
        throw invalid(`it is nested deeper than the limit of ${limits.nesting} levels.`)
    } else if (found !== ',') list.push(/^["']/.test(found) ? unquote(found) : found.trim())
  }
  if (open.length !== 1 || top.length !== 1 || !Array.isArray(top[0])) throw malformed()
  return top[0]
}

function listOf(value: unknown, length: number | undefined): unknown[] {
  const list = typeof value === 'string' ? parseList(value) : value
  if (!Array.isArray(list)) throw invalid(`${quote(toJson(value))} is not a list.`)
  if (length !== undefined && list.length !== length)
    throw invalid(`it has ${list.length} items in place of ${length}.`)
  return list
}

export function readWhole(value: unknown): bigint {
  const text = typeof value === 'string' ? value.trim().replace(/^(["'])(.*)\1$/, '$2') : value
  // A script's float has lost its digits by the time it is written as 1.2345678901234567e+22, so only short ones are taken.
  const [, digits, exponent = '0'] =
    (typeof text === 'string' &&
      /^(\d{1,80}\.0+|\d{1,6}(?:\.\d{1,6})?(?=e))(?:e\+?(\d{1,2}))?$/i.exec(text)) ||
    []
  const integer = readInteger(digits ? shiftDecimal(digits, Number(exponent)) : text)
  if (integer === undefined)
    throw invalid(`${quote(typeof value === 'string' ? value : toJson(value))} is not a whole number.`)
  return integer
}

const booleans: Record<string, boolean> = { true: true, false: false, 1: true, 0: false }

function readScalar(type: string, value: unknown, readAddress: ReadAddress): unknown {
  if (typeof value === 'object') throw invalid(`${quote(toJson(value))} is not of type ${type}.`)
  const text = String(value)
  if (type === 'string') return text
  if (type === 'address') return readAddress(text)
  if (type === 'bool') {
    const truth = lookUp(booleans, text.trim().toLowerCase())
    if (truth === undefined) throw invalid(`${quote(text)} is neither true nor false.`)
    return truth
  }
  const [, unsigned, bits = '256'] = /^(u?)int(\d+)?$/.exec(type) ?? []
  if (unsigned !== undefined) {
    const integer = readWhole(value)
    if ((unsigned ? BigInt.asUintN(Number(bits), integer) : BigInt.asIntN(Number(bits), integer)) !== integer)
      throw invalid(`${integer} does not fit in ${type}.`)
    return integer
  }
  const [isBytes, length] = /^bytes(\d*)$/.exec(type) ?? []
  const bytes = hex.safeParse(text.trim() || '0x').data
  if (!isBytes) throw invalid(`its type ${quote(type)} is not known.`)
  if (!bytes) throw invalid(`${quote(text)} is not hex bytes that begin with 0x.`)
  if (length && bytes.length !== 2 + 2 * Number(length))
    throw invalid(`it has ${bytes.length / 2 - 1} bytes in place of ${length}.`)
  return bytes
}

/** Text with tuples keyed by name is JSON, which `parseList` does not read. */
const hasKeyedTuples = ({ type }: AbiParameter, value: unknown): value is string =>
  type.startsWith('tuple') && typeof value === 'string' && /^[\s[]*\{\s*"/.test(value.replaceAll('[],', ''))

/** Says where within a list or a tuple an error lies. */
function at<T>(place: string, read: () => T): T {
  try {
    return read()
  } catch (error) {
    throw invalid(`${place}: ${messageOf(error)}`, error)
  }
}

function readValue(parameter: AbiParameter, given: unknown, reading: Reading): unknown {
  const value = hasKeyedTuples(parameter, given) ? parseJson(given) : given
  if (--reading.left < 0) throw tooMany()
  if (value === undefined || value === null) throw invalid('it is missing.')
  const list = listIn(parameter)
  if (list)
    return listOf(value, list.length).map((each, index) =>
      at(`item ${index + 1}`, () => readValue(list.item, each, reading)),
    )
  if (parameter.type !== 'tuple') return readScalar(parameter.type, value, reading.readAddress)
  const components = componentsOf(parameter)
  if (!components) throw invalid('its tuple has no components.')
  const values = isRecord(value)
    ? components.map(({ name = '' }) => lookUp(value, name))
    : listOf(value, components.length)
  return components.map((component, index) =>
    at(quote(component.name || String(index)), () => readValue(component, values[index], reading)),
  )
}

/** "uint" is hashed as "uint256" in a selector. */
export function canonical(parameter: AbiParameter): AbiParameter {
  const components = 'components' in parameter ? parameter.components?.map(canonical) : undefined
  return {
    ...parameter,
    type: parameter.type.replace(/^(u?int)(?=$|\[)/, '$1256'),
    ...(components && { components }),
  }
}

/** One argument, or a part of one. `readAddress` gets the text of each address in it. */
export const readArgument = (parameter: AbiParameter, value: unknown, readAddress: ReadAddress): unknown =>
  readValue(canonical(parameter), value, { left: limits.values, readAddress })

/** Call data from values keyed by name, or by position for unnamed inputs. An error names the field. */
export function encodeMethod(
  method: { name: string; inputs: readonly AbiParameter[] },
  values: Record<string, unknown>,
  readAddress: ReadAddress = parseAddress,
): Hex {
  if (!/^[\w$]+$/.test(method.name)) throw invalid(`${quote(method.name)} is not a function's name.`)
  const inputs = method.inputs.map(canonical)
  const reading = { left: limits.values, readAddress }
  const args = inputs.map((input, index) => {
    try {
      return readValue(input, lookUp(values, input.name || String(index)), reading)
    } catch (error) {
      throw invalid(`field ${quote(input.name || String(index))}: ${messageOf(error)}`, error)
    }
  })
  return encodeFunctionData({
    abi: [{ type: 'function', name: method.name, inputs, outputs: [], stateMutability: 'payable' }],
    args,
  })
}
