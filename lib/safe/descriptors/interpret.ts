// The interpreter gives text. It is handed marks in place of tokens, so that its text can be turned back into typed values,
// which Shards then words as it does any other: with the chain's decimals and the user's names.
import {
  type ClearSigField,
  type ClearSigOpt,
  type ClearSigResult,
  eip712,
  repository,
} from 'micro-eth-signer/clearsig.js'
import {
  type AbiFunction,
  type Address,
  bytesToHex,
  getAddress,
  type Hex,
  hexToBytes,
  isHex,
  toFunctionSelector,
} from 'viem'
import { looksLikeAddress } from '../../core/addresses'
import { formatAmount } from '../../core/amounts'
import { reveal, shorten } from '../../core/text'
import { startsWithPlainLayout } from '../abiLayout'
import {
  amountOf,
  bytes,
  duration,
  type Field,
  type Phrase,
  party,
  text,
  time,
  type Value,
} from '../readers/reader'
import { coinInLogs } from '../tokenEvents'
import { type Call, call } from '../transactions'
import type { TypedData } from '../typedData'
import type { Descriptor } from './descriptor'

export type Interpretation = {
  intent: string
  /** The descriptor's own sentence, if it has one. */
  sentence?: Phrase
  fields: Field[]
  /** The figures that `fields` stand for, as they are in the bytes. */
  figures: string[]
  /** `from` is the sender, where the descriptor names one. */
  calls: { call: Call; from?: Address }[]
}

const mark = '\u0000'
const markedToken = /\0(0x[0-9a-f]{40})?$/

function optionsFor(chainId: number, calls: Interpretation['calls']): ClearSigOpt {
  const options: ClearSigOpt = {
    allowUnreadBytes: true,
    resolveChain: async ({ chainId: asked }) => ({
      ticker: Number(asked) === chainId ? mark : `(the native token of chain ${asked})`,
    }),
    // The library takes the contract itself for the token if none is named, which would be a guess.
    resolveToken: async ({ address, chainId: asked, field }) => {
      const isNamed =
        field?.format !== 'tokenAmount' || (field.params?.token ?? field.params?.tokenPath) !== undefined
      return isNamed && Number(asked) === chainId ? { symbol: mark + address, decimals: 0 } : {}
    },
    resolveNft: async ({ collection }) => mark + collection,
    resolveCalldata: async ({ to, data, value, from }) =>
      void calls.push({
        call: call(getAddress(to), bytesToHex(data), value),
        from: from ? getAddress(from) : undefined,
      }),
  }
  // Inner calls are Shards' to read. Without this hook, which its types leave out, the library refuses them.
  return Object.assign(options, { renderCalldata: async () => undefined })
}

const integerOf = (raw: unknown): bigint =>
  BigInt(raw instanceof Uint8Array ? `0x0${bytesToHex(raw).slice(2)}` : (raw as string))

function valuesOf({ value, format, rawValue }: ClearSigField): [Value, ...Value[]] {
  const [isMarked, marked] = markedToken.exec(value) ?? []
  const token = marked && getAddress(marked) !== coinInLogs ? getAddress(marked) : undefined
  switch (format) {
    case 'amount':
    case 'tokenAmount': {
      if (!isMarked) return [text(`${formatAmount(integerOf(rawValue), 0)} raw units`)]
      const amount = amountOf(token, integerOf(rawValue))
      // From a threshold on, the descriptor has a word for the figure, such as "All".
      const word = /^[-\d]/.test(value) ? undefined : value.slice(0, value.lastIndexOf(mark)).trim()
      return [
        word && amount.type === 'amount' ? { ...amount, word } : amount,
        ...(token ? [party(token)] : []),
      ]
    }
    case 'nftName':
      return token
        ? [{ type: 'amount', token, id: integerOf(rawValue), amount: 1n }, party(token)]
        : [text(value)]
    case 'date':
      return [/^\d+$/.test(value) ? text(`block ${value}`) : time(integerOf(rawValue))]
    case 'duration':
      return [duration(integerOf(rawValue))]
    default:
      if (token && format === 'tokenTicker') return [party(token)]
      if (looksLikeAddress(value) && (format === 'addressName' || typeof rawValue === 'string'))
        return [party(getAddress(value))]
      if (format === 'raw' && /^\d+$/.test(value) && typeof rawValue === 'bigint')
        return [text(formatAmount(rawValue, 0))]
      return [isHex(value) ? bytes(value) : text(value)]
  }
}

function interpretationOf(
  { intent, structuredIntent, fields }: ClearSigResult,
  calls: Interpretation['calls'],
): Interpretation {
  const clean = (words: string): string => reveal(shorten(words, 100))
  return {
    intent: clean(intent),
    sentence: structuredIntent?.map((part) => (typeof part === 'string' ? clean(part) : valuesOf(part)[0])),
    fields: Object.entries(fields).flatMap(([label, field]): Field[] => {
      const [value, token] = valuesOf(field)
      if (field.format === 'calldata') return []
      return token
        ? [
            [clean(label), value],
            ['Token', token],
          ]
        : [[clean(label), value]]
    }),
    figures: Object.values(fields).map(({ rawValue }) =>
      (rawValue instanceof Uint8Array ? bytesToHex(rawValue) : String(rawValue)).toLowerCase(),
    ),
    calls,
  }
}

const compiled = new WeakMap<Descriptor, ReturnType<typeof repository>>()

const selectors = new WeakMap<object, Hex>()

function selectorOf(entry: object, item: AbiFunction): Hex {
  const selector = selectors.get(entry) ?? toFunctionSelector(item)
  selectors.set(entry, selector)
  return selector
}

/** Nothing unless the descriptor is bound to this chain and address, and has the function. */
export async function interpretCall(
  descriptor: Descriptor,
  chainId: number,
  from: Address,
  { to, data, value }: Call,
): Promise<(Interpretation & { item: AbiFunction }) | undefined> {
  const repo = compiled.get(descriptor) ?? repository(descriptor)
  compiled.set(descriptor, repo)
  const itemOf = ({ fn }: { fn?: object }): AbiFunction => ({ outputs: [], ...fn }) as unknown as AbiFunction
  const entry = repo.contracts[chainId]?.[to.toLowerCase()]?.find((each) =>
    data.startsWith(selectorOf(each, itemOf(each))),
  )
  if (!entry || !startsWithPlainLayout(itemOf(entry).inputs, `0x${data.slice(10)}` as Hex)) return undefined
  const calls: Interpretation['calls'] = []
  const result = await entry(
    { to, from, value, chainId: BigInt(chainId), data: hexToBytes(data) },
    optionsFor(chainId, calls),
  )
  return result && { ...interpretationOf(result, calls), item: itemOf(entry) }
}

export async function interpretTypedData(
  descriptor: Descriptor,
  chainId: number,
  typedData: TypedData,
): Promise<Interpretation | undefined> {
  if (Number(typedData.domain.chainId) !== chainId) return undefined
  const calls: Interpretation['calls'] = []
  const result = await eip712(typedData as never, { ...optionsFor(chainId, calls), clearSig: descriptor })
  return result && interpretationOf(result, calls)
}
