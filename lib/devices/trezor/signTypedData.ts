import { bytesToHex, type Hex, hexToBytes, numberToBytes, stringToBytes } from 'viem'
import * as z from 'zod/mini'
import { type TypedData, typedDataHashes } from '../../safe/typedData'
import { DeviceFault } from '../device'
import { fieldsOf, type TypedField } from '../typedFields'
import { answerIn, type Call } from './conversation'
import type { Message } from './messages'

/** `EthereumDataType` in Trezor's definitions. */
const dataTypes: Record<string, number> = { uint: 1, bytes: 3, string: 4, address: 6 }

function typeOf({ type }: TypedField): { dataType?: number; size?: number } {
  const [, base = '', width] = /^([a-z]+)(\d+)?$/.exec(type) ?? []
  return { dataType: dataTypes[base], size: width ? Number(width) / (base === 'uint' ? 8 : 1) : undefined }
}

function bytesOf(field: TypedField): Uint8Array {
  const { type, value } = field
  if (type.startsWith('uint')) return numberToBytes(BigInt(value), { size: typeOf(field).size })
  return type === 'string' ? stringToBytes(value) : hexToBytes(value as Hex)
}

export const signatureIn = (expected: string, reply: Message): Hex =>
  bytesToHex(answerIn(z.object({ signature: z.instanceof(Uint8Array) }), expected, reply).signature)

/** For the Model One, which cannot read typed data. */
export async function signTypedHashes(call: Call, addressN: number[], typedData: TypedData): Promise<Hex> {
  const { domainHash, messageHash } = typedDataHashes(typedData)
  const hashes = { domainSeparatorHash: hexToBytes(domainHash), messageHash: hexToBytes(messageHash) }
  return signatureIn(
    'EthereumTypedDataSignature',
    await call('EthereumSignTypedHash', { addressN, ...hashes }),
  )
}

/** The device asks for each type and each value in turn, and hashes them itself. */
export async function signTypedData(call: Call, addressN: number[], typedData: TypedData): Promise<Hex> {
  const { primaryType } = typedData
  const structs = fieldsOf(typedData)
  // Firmware from before 2.9.1 passes over this field.
  const showMessageHash = hexToBytes(typedDataHashes(typedData).messageHash)
  let reply = await call('EthereumSignTypedData', {
    addressN,
    primaryType,
    metamaskV4Compat: true,
    showMessageHash,
  })
  while (reply.name === 'EthereumTypedDataStructRequest') {
    const fields = structs[reply.fields.name === primaryType ? 1 : 0]
    const members = fields.map((field) => ({ name: field.name, type: typeOf(field) }))
    reply = await call('EthereumTypedDataStructAck', { members })
  }
  while (reply.name === 'EthereumTypedDataValueRequest') {
    const [struct = -1, member = -1] = answerIn(
      z.object({ memberPath: z.array(z.int()) }),
      reply.name,
      reply,
    ).memberPath
    const field = structs[struct]?.[member]
    if (!field) throw new DeviceFault('unforeseen', 'It asked for a field that the request does not have.')
    reply = await call('EthereumTypedDataValueAck', { value: bytesOf(field) })
  }
  return signatureIn('EthereumTypedDataSignature', reply)
}
