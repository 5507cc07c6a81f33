import { concatHex, type Hex, hashStruct, keccak256 } from 'viem'
import * as z from 'zod/mini'
import { invalid, messageOf } from '../core/errors'
import { asRecord, isRecord, lookUp, parseJson, toJson } from '../core/json'
import { limits } from '../core/limits'
import { texts } from '../core/texts'
import { listIn } from './abiTypes'
import { isIntegerType, readTypedValue } from './typedValues'

type Field = { name: string; type: string }
type Types = Record<string, Field[]>

/** EIP-712 data in plain JSON, holding only what is signed. `types` always has EIP712Domain. */
export type TypedData = {
  domain: Record<string, unknown>
  types: Types
  primaryType: string
  message: Record<string, unknown>
}

const shape = z.object({
  domain: z.record(z.string(), z.unknown()),
  types: z.record(z.string(), z.array(z.object({ name: z.string(), type: z.string() }))),
  primaryType: z.nullish(z.string()),
  message: z.record(z.string(), z.unknown()),
})

const domainFields: Field[] = [
  { name: 'name', type: 'string' },
  { name: 'version', type: 'string' },
  { name: 'chainId', type: 'uint256' },
  { name: 'verifyingContract', type: 'address' },
  { name: 'salt', type: 'bytes32' },
]

function inferPrimaryType(types: Types): string {
  const used = new Set(Object.values(types).flatMap((fields) => fields.map(({ type }) => type.split('[')[0])))
  const [only, other] = Object.keys(types).filter((name) => name !== 'EIP712Domain' && !used.has(name))
  if (!only || other) throw invalid(texts.noPrimaryType)
  return only
}

/** One reading of typed data, with how much it has read so far. */
type Reading = { types: Types; values: number; structures: number }

function readStruct(
  reading: Reading,
  name: string,
  value: unknown,
  path: string,
  depth = 0,
): Record<string, unknown> {
  if (++reading.structures > limits.typedStructures)
    throw invalid(`it has more structures than the limit of ${limits.typedStructures}.`)
  const fields = lookUp(reading.types, name)
  if (!fields) throw invalid(`${path} has the unknown type ${name}.`)
  if (!isRecord(value)) throw invalid(`${path} must be an object.`)
  return Object.fromEntries(
    fields.map((field) => [
      field.name,
      readValue(reading, field.type, lookUp(value, field.name), `${path}.${field.name}`, depth + 1),
    ]),
  )
}

function readValue(reading: Reading, type: string, value: unknown, path: string, depth: number): unknown {
  if (depth > limits.nesting) throw invalid(`it is nested deeper than ${limits.nesting} levels.`)
  if (++reading.values > limits.values)
    throw invalid(`it has more values than the limit of ${limits.values}.`)
  if (value === undefined) throw invalid(`${path} is missing.`)
  // A structure can take the name of a built-in type, and is then what is hashed.
  if (lookUp(reading.types, type)) return readStruct(reading, type, value, path, depth)
  const list = listIn({ type })
  if (list) {
    if (!Array.isArray(value) || (list.length !== undefined && value.length !== list.length))
      throw invalid(`${path} must be a list of type ${type}.`)
    return value.map((item, index) => readValue(reading, list.item.type, item, `${path}.${index}`, depth + 1))
  }
  return path === 'domain.chainId' ? readChainId(type, value, path) : readTypedValue(type, value, path)
}

/** Wallets and the gateway expect this one integer as a number. A number that is typed as text stays one too, so that its chain can still be told. */
function readChainId(type: string, value: unknown, path: string): unknown {
  if (type === 'string' && Number.isSafeInteger(value)) return value
  const read = readTypedValue(type, value, path)
  return isIntegerType(type) && Number.isSafeInteger(Number(read)) ? Number(read) : read
}

/** Reads typed data as dapps send it. Fields outside `types` are dropped: they are not signed, so they are never shown. */
export function parseTypedData(input: unknown): TypedData {
  const json = typeof input === 'string' && input.trim().startsWith('{') ? parseJson(input) : input
  // Without JSON's own words, this is about the length of the text that is hashed.
  if (
    toJson(asRecord(json).types ?? null).replaceAll(/"name":|"type":|["{}]/g, '').length > limits.typesLength
  )
    throw invalid(
      `${texts.invalidTypedData}: its types are longer than the limit of ${limits.typesLength} characters.`,
    )
  const parsed = shape.safeParse(json)
  if (!parsed.success) throw invalid(texts.invalidTypedData, parsed.error)
  const { domain, message } = parsed.data
  const types = {
    EIP712Domain: domainFields.filter(({ name }) => domain[name] != null),
    ...parsed.data.types,
  }
  const primaryType = parsed.data.primaryType || inferPrimaryType(types)
  try {
    const reading = { types, values: 0, structures: 0 }
    const typedData = {
      domain: readStruct(reading, 'EIP712Domain', domain, 'domain'),
      types,
      primaryType,
      message: primaryType === 'EIP712Domain' ? {} : readStruct(reading, primaryType, message, 'message'),
    }
    typedDataHashes(typedData)
    return typedData
  } catch (error) {
    throw invalid(`${texts.invalidTypedData}: ${messageOf(error)}`, error)
  }
}

export const typedDataSchema = z.custom<TypedData>((value) => shape.safeParse(value).success)

/** `domainHash` and `messageHash` are what a hardware wallet shows. `hash` is what is signed. */
export type Hashes = { domainHash: Hex; messageHash: Hex; preimage: Hex; hash: Hex }

export function typedDataHashes({ domain, types, primaryType, message }: TypedData): Hashes {
  const domainHash = hashStruct({ data: domain, primaryType: 'EIP712Domain', types })
  const messageHash =
    primaryType === 'EIP712Domain' ? '0x' : hashStruct({ data: message, primaryType, types })
  const preimage = concatHex(['0x1901', domainHash, messageHash])
  return { domainHash, messageHash, preimage, hash: keccak256(preimage) }
}
