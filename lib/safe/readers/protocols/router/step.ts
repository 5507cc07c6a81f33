// One command of the router or action of V4: its words, and what it does to balances.
import {
  type AbiParameter,
  type Address,
  type DecodeAbiParametersReturnType,
  decodeAbiParameters,
  encodeAbiParameters,
  type Hex,
  hexToBytes,
  numberToHex,
} from 'viem'
import { toDecimal } from '../../../../core/amounts'
import { startsWithPlainLayout } from '../../../abiLayout'
import { amountOf, bytes, type Field, type Phrase, party, type Role, say } from '../../reader'
import type { Version } from './deployments'

/** V4's pool manager keeps credits and debts, which are all settled by the end of its command. */
export type Holder = Address | 'pools'

/** 'wrapped' is the router's own WETH, which its commands do not name. */
export type Coinage = Address | 'wrapped' | undefined

export type Range = { least: bigint; most: bigint }

/** More than any balance. */
export const endless = 2n ** 256n
export const exactly = (amount: bigint): Range => ({ least: amount, most: amount })
export const atLeast = (least: bigint): Range => ({ least, most: endless })
export const atMost = (most: bigint): Range => ({ least: 0n, most })

/** All of a portion. */
export const whole = 10n ** 18n

export type Size =
  | ({ of: 'amount' } & Range)
  /** All that the giver holds, or that is owed to the pools. The command fails unless that is within the range. */
  | ({ of: 'balance' | 'debt' } & Range)
  | { of: 'portion'; portion: bigint }

export type Move = {
  from: Holder
  to: Holder
  token: Coinage
  size: Size
  /** What arrives instead. With no `size` it is as much as left. */
  becomes?: { token: Coinage; size?: Size }
  /** A V2 pair trades whatever was sent to it beforehand, too. */
  pair?: Address
}

export type Step = {
  sentence: Phrase
  fields: Field[]
  steps?: Step[]
  moves?: Move[]
  roles?: Role[]
  isUnknown?: boolean
  /** The router goes on if it fails. */
  mayFail?: boolean
}

/** `version` and `pairFactory` are known only at a published address. */
export type Setting = { account: Address; router: Address; version?: Version; pairFactory?: Address }

/** Gives nothing for an input that is too malformed to read. */
export type ReadStep = (input: Hex, setting: Setting) => Step | undefined

export const wholeBalance = 2n ** 255n

export const fixed = (amount: bigint): Size => ({ of: 'amount', ...exactly(amount) })
export const everything = (least = 0n): Size => ({ of: 'balance', ...atLeast(least) })

/** The router reads its inputs unchecked, so only the encoding that leaves no doubt is taken. */
export function decodeInput<const P extends readonly AbiParameter[]>(
  parameters: P,
  input: Hex,
): DecodeAbiParametersReturnType<P> | undefined {
  if (!startsWithPlainLayout(parameters, input)) return undefined
  try {
    const values = decodeAbiParameters(parameters, input)
    return input.startsWith(encodeAbiParameters<readonly AbiParameter[]>(parameters, values as unknown[]))
      ? values
      : undefined
  } catch {
    // A value does not fit its type.
    return undefined
  }
}

export const stepReader =
  <const P extends readonly AbiParameter[]>(
    parameters: P,
    read: (values: DecodeAbiParametersReturnType<P>, setting: Setting) => Step | undefined,
  ): ReadStep =>
  (input, setting) => {
    const values = decodeInput(parameters, input)
    return values && read(values, setting)
  }

const mostSteps = 100

/** A byte of `codes` for each input. If one cannot be read, none is. */
export function readSteps(
  codes: Hex,
  inputs: readonly Hex[],
  read: (code: number, input: Hex) => Step | undefined,
): Step[] | undefined {
  const list = [...hexToBytes(codes)]
  if (list.length !== inputs.length || list.length > mostSteps) return undefined
  const steps = list.map((code, index) => read(code, inputs[index] as Hex))
  return steps.every((step) => step !== undefined) ? steps : undefined
}

export const unknownStep = (kind: string, code: number, input: Hex): Step => ({
  sentence: [`Unknown ${kind} ${numberToHex(code, { size: 1 })}`],
  fields: [['Its data', bytes(input)]],
  isUnknown: true,
})

/** The addresses 1 and 2 stand for the caller and the router. */
export const recipientIn = ({ account, router }: Setting, written: Address): Address =>
  BigInt(written) === 1n ? account : BigInt(written) === 2n ? router : written

export const nameOf = ({ router }: Setting, holder: Address): Phrase =>
  holder === router ? ['the router'] : [party(holder)]

export const tokenField = (label: string, token: Address | undefined): Field[] =>
  token ? [[label, party(token)]] : []

/** Only an amount can name the coin, so a minimum of nothing is spelt out too. */
export const noLessThan = (token: Address | undefined, least: bigint): Phrase =>
  say`at least ${amountOf(token, least)}`

export const percent = (portion: bigint): string => `${toDecimal(portion, 16)}%`

export const nameOfToken = (token: Address | undefined): Phrase =>
  token ? [party(token)] : ['the native token']
