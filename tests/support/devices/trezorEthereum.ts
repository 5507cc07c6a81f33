// The Ethereum messages of Trezor's firmware, after its .proto files and its source at 2.12 and 1.14.
import { encodeRlp, getAddress, type HDNodeWallet, toBeArray } from 'ethers'
import { type Fields, readFields, type writeFields } from './protobuf'
import {
  bytesOf,
  hashStruct,
  inEther,
  keccak,
  messageDigest,
  numberIn,
  type Shown,
  signDigest,
  typedDigest,
} from './standIn'

export type Reply = [type: number, fields: Parameters<typeof writeFields>[0]]

export class Failure extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message)
  }
}

export type Firmware = {
  isModelOne: boolean
  showsMessageHash: boolean
  /** Sends a request, and waits for the host's message of that type. */
  call(request: Reply, expected: number): Promise<Fields>
  confirm(screens: Shown[]): Promise<void>
}

type Handler = (firmware: Firmware, key: HDNodeWallet, message: Fields) => Promise<Reply>

const dataError = (message: string) => new Failure(3, message)
const hex = (bytes: Buffer, { isModelOne }: Firmware) =>
  isModelOne ? bytes.toString('hex').toUpperCase() : bytes.toString('hex')

function signature(key: HDNodeWallet, digest: Buffer) {
  const { r, s, parity } = signDigest(key, digest)
  return Buffer.concat([r, s, Buffer.of(27 + parity)])
}

const signTransaction =
  (isLegacy: boolean): Handler =>
  async (firmware, key, message) => {
    const [price, gas, to, value, chunk, length, chain] = isLegacy
      ? [3, 4, 11, 6, 7, 8, 9]
      : [3, 5, 6, 7, 8, 9, 10]
    if (!isLegacy && ![2, 3, 4, 5, 7, 9, 10].every(message.has)) throw dataError('Missing required field')
    let data = message.bytes(chunk)
    while (data.length < message.number(length)) {
      const wanted = Math.min(1024, message.number(length) - data.length)
      data = Buffer.concat([data, (await firmware.call([59, { 1: wanted }], 60)).bytes(1)])
    }
    const recipient = getAddress(message.bytes(to).toString())
    const amount = (wei: bigint) => `${inEther(wei)} UNKN`
    const fee = ['Maximum fee', amount(numberIn(message.bytes(price)) * numberIn(message.bytes(gas)))]
    const hasData = data.length > 0
    const screens = firmware.isModelOne
      ? [['Send to', recipient], hasData && ['Transaction data', hex(data, firmware)], fee]
      : [
          hasData && ['Data', hex(data, firmware)],
          [hasData ? 'Interaction contract address' : 'Recipient', recipient],
          ['Amount', amount(numberIn(message.bytes(value)))],
          fee,
        ]
    await firmware.confirm(screens.filter(Boolean) as Shown[])

    const chainId = toBeArray(message.number(chain))
    const call = [message.bytes(gas), recipient, message.bytes(value), data]
    const digest = isLegacy
      ? keccak(bytesOf(encodeRlp([message.bytes(2), message.bytes(price), ...call, chainId, '0x', '0x'])))
      : keccak(
          Buffer.of(2),
          bytesOf(
            encodeRlp([chainId, message.bytes(2), message.bytes(4), message.bytes(price), ...call, []]),
          ),
        )
    const { r, s, parity } = signDigest(key, digest)
    return [59, { 2: parity + (isLegacy ? 35 + 2 * message.number(chain) : 0), 3: r, 4: s }]
  }

const signTypedData: Handler = async (firmware, key, message) => {
  if (firmware.isModelOne) throw new Failure(1, 'Unknown message')
  const names = ['EIP712Domain', message.bytes(2).toString()]
  const structs = []
  for (const name of names)
    structs.push(
      (await firmware.call([465, { 1: name }], 466)).all(1).map((bytes) => {
        const member = readFields(bytes)
        const type = readFields(member.bytes(1))
        const base = { 1: 'uint', 3: 'bytes', 4: 'string', 6: 'address' }[type.number(1)]
        const size = type.has(2) ? type.number(2) : undefined
        const width = size === undefined ? '' : size * (base === 'uint' ? 8 : 1)
        return { name: member.bytes(2).toString(), type: `${base}${width}`, base, size }
      }),
    )

  const screens: Shown[] = [['Signing address', key.address.toLowerCase()]]
  const hashes = []
  for (const [root, members] of structs.entries()) {
    const values = []
    for (const [index, { name, type, base, size }] of members.entries()) {
      const value = (await firmware.call([467, { 1: [root, index] }], 468)).bytes(1)
      if (value.length !== (size ?? value.length)) throw dataError('Invalid length')
      const words = {
        uint: () => String(numberIn(value)),
        bytes: () => value.toString('hex'),
        string: () => value.toString(),
        address: () => getAddress(value.toString('hex')),
      }
      screens.push([`${name} (${type})`, words[base]()])
      values.push(value)
    }
    hashes.push(hashStruct(names[root], members, values))
  }
  if (firmware.showsMessageHash && message.has(5)) {
    if (!hashes[1].equals(message.bytes(5))) throw dataError('Message hash mismatch')
    screens.push(['Confirm message hash', `0x${hashes[1].toString('hex')}`])
  }
  await firmware.confirm(screens)
  return [469, { 1: signature(key, typedDigest(hashes[0], hashes[1])), 2: key.address }]
}

export const ethereumMessages: Record<number, Handler> = {
  async 56({ confirm }, { address }, message) {
    if (message.number(2)) await confirm([['Address', address]])
    return [57, { 2: address }]
  },
  58: signTransaction(true),
  async 64(firmware, key, message) {
    const bytes = message.bytes(2)
    const isText = Buffer.from(bytes.toString()).equals(bytes)
    await firmware.confirm([
      ['Signing address', key.address],
      ['Message', isText ? bytes.toString() : hex(bytes, firmware)],
    ])
    return [66, { 2: signature(key, messageDigest(bytes)), 3: key.address }]
  },
  452: signTransaction(false),
  464: signTypedData,
  async 470(firmware, key, message) {
    if (!firmware.isModelOne) throw new Failure(1, 'Unexpected message')
    const [domain, hash] = [message.bytes(2), message.bytes(3)]
    await firmware.confirm([
      ['Address', key.address],
      ['EIP-712 domain hash', hex(domain, firmware)],
      ['EIP-712 message hash', hex(hash, firmware)],
    ])
    return [469, { 1: signature(key, typedDigest(domain, hash)), 2: key.address }]
  },
}
