// Ledger's Ethereum app, after its doc/ethapp.adoc and its source at version 1.23, for a host that brings no descriptor.
import { decodeRlp, getAddress } from 'ethers'
import {
  bytesOf,
  type createHolder,
  hashStruct,
  inEther,
  keccak,
  keyAt,
  type Member,
  messageDigest,
  numberIn,
  pathOf,
  type Shown,
  signDigest,
  typedDigest,
} from './standIn'

export type Apdu = { instruction: number; p1: number; p2: number; data: Buffer }

export type AppSettings = {
  holder: ReturnType<typeof createHolder>
  model: 'Nano S' | 'Nano X' | 'Flex'
  passphrase: string
  blindSigning: boolean
}

/** An answer other than success. */
export class Status extends Error {
  constructor(readonly word: number) {
    super(word.toString(16))
  }
}

const [invalidData, refused, unknownInstruction] = [0x6a80, 0x6985, 0x6d00]
const capitals = (bytes: Buffer) => `0x${bytes.toString('hex').toUpperCase()}`
const none = Buffer.alloc(0)

function splitPath(data: Buffer): [path: string, rest: Buffer] {
  const indexes = Array.from({ length: data[0] }, (_, step) => data.readUInt32BE(1 + 4 * step))
  return [pathOf(indexes), data.subarray(1 + 4 * indexes.length)]
}

function readMember(data: Buffer): Member {
  const hasSize = (data[0] & 0x40) !== 0
  const base = { 2: 'uint', 3: 'address', 5: 'string', 6: 'bytes', 7: 'bytes' }[data[0] & 0x8f]
  if (!base) throw new Status(invalidData)
  const size = hasSize ? data[1] * (base === 'uint' ? 8 : 1) : ''
  return { type: `${base}${size}`, name: data.subarray(hasSize ? 3 : 2).toString() }
}

function inWords({ type }: Member, value: Buffer) {
  if (type === 'address') return getAddress(value.toString('hex'))
  if (type.startsWith('uint')) return String(numberIn(value))
  if (type === 'string') return value.toString()
  return value.length > 188 ? `${capitals(value.subarray(0, 187))}...` : capitals(value)
}

/** The length of an RLP list with its header, read from its first bytes. */
function listLength(bytes: Buffer) {
  const digits = bytes[0] - 0xf7
  return digits > 0 ? 1 + digits + Number(numberIn(bytes.subarray(1, 1 + digits))) : 1 + bytes[0] - 0xc0
}

export function startEthereumApp(settings: AppSettings) {
  const key = (path: string) => keyAt(path, settings.passphrase)
  const hasTouchScreen = settings.model === 'Flex'
  let upload = { path: '', bytes: none }
  let structs: Record<string, Member[]> = {}
  let defining = ''
  let filled: { name: string; values: Buffer[] }[] = []
  let part = none

  function needBlindSigning() {
    if (settings.blindSigning) return
    ;[structs, filled] = [{}, []]
    throw new Status(invalidData)
  }

  async function sign(path: string, digest: Buffer, screens: Shown[], base = 27) {
    if (!(await settings.holder.ask(screens))) throw new Status(refused)
    const { r, s, parity } = signDigest(key(path), digest)
    // One byte, so a large chain id overflows it.
    return Buffer.concat([Buffer.of((base + parity) % 256), r, s])
  }

  function receive({ p1, data }: Apdu) {
    const [path, bytes] = p1 === 0 ? splitPath(data) : [upload.path, Buffer.concat([upload.bytes, data])]
    upload = { path, bytes }
    return upload
  }

  const instructions: Record<number, (apdu: Apdu) => Buffer | Promise<Buffer>> = {
    async 2({ p1, data }) {
      const { address, signingKey } = key(splitPath(data)[0])
      if (p1 === 1 && !(await settings.holder.ask([['Address', address]]))) throw new Status(refused)
      return Buffer.concat([
        Buffer.of(65),
        bytesOf(signingKey.publicKey),
        Buffer.of(40),
        Buffer.from(address.slice(2)),
      ])
    },

    4(apdu) {
      const { path, bytes } = receive(apdu)
      const isTyped = bytes[0] < 0xc0
      const list = bytes.subarray(Number(isTyped))
      if (list.length < listLength(list)) return none
      const items = (decodeRlp(list) as string[]).map((item) => (Array.isArray(item) ? none : bytesOf(item)))
      const [chain, price, gas, to, value, data] = (isTyped ? [0, 3, 4, 5, 6, 7] : [6, 1, 2, 3, 4, 5]).map(
        (at) => items[at],
      )
      if (data.length > 0) needBlindSigning()
      const chainId = Number(numberIn(chain))
      const amount = (wei: bigint) => `${inEther(wei)} ${chainId === 1 ? 'ETH' : '???'}`
      const screens = [
        ['From', key(path).address],
        (data.length === 0 || numberIn(value) > 0n) && ['Amount', amount(numberIn(value))],
        ['To', getAddress(to.toString('hex'))],
        ['Max fees', amount(numberIn(price) * numberIn(gas))],
        chainId !== 1 && ['Network', String(chainId)],
        data.length > 0 && [
          hasTouchScreen ? 'Transaction hash' : 'Tx hash',
          `0x${keccak(bytes).toString('hex')}`,
        ],
      ].filter(Boolean) as Shown[]
      return sign(path, keccak(bytes), screens, isTyped ? 0 : chainId * 2 + 35)
    },

    6: () => Buffer.of(Number(settings.blindSigning), 1, 23, 0),

    8(apdu) {
      const { path, bytes } = receive(apdu)
      const message = bytes.subarray(4)
      if (message.length < bytes.readUInt32BE()) return none
      const isText = message.every((byte) => (byte >= 32 && byte < 127) || (byte >= 9 && byte <= 13))
      // cmd_sign_message.c turns white space into spaces only under SCREEN_SIZE_NANO.
      const text = settings.model === 'Flex' ? message : message.map((byte) => Math.max(byte, 32))
      const shown = isText ? Buffer.from(text).toString() : capitals(message)
      return sign(path, messageDigest(message), [['Message', shown]])
    },

    12({ p2, data }) {
      const [path, rest] = splitPath(data)
      const given = filled.map(({ name, values }) => ({ name, values, members: structs[name] }))
      ;[structs, filled] = [{}, []]
      needBlindSigning()
      const [domain, message] =
        p2 === 0
          ? [rest.subarray(0, 32), rest.subarray(32)]
          : given.map(({ name, members, values }) => hashStruct(name, members, values))
      const hashes: Shown[] = [
        ['Domain hash', capitals(domain)],
        ['Message hash', capitals(message)],
      ]
      const fields = given.map(({ members, values }) =>
        members.map((each, at): Shown => [each.name, inWords(each, values[at])]),
      )
      const all = given.flatMap(({ name }, at): Shown[] => [['Review struct', name], ...fields[at]])
      return sign(
        path,
        typedDigest(domain, message),
        p2 === 0 ? hashes : hasTouchScreen ? all : [...fields[0], hashes[1]],
      )
    },

    26({ p2, data }) {
      if (p2 === 0) {
        defining = data.toString()
        structs[defining] = []
      } else structs[defining].push(readMember(data))
      return none
    },

    28({ p1, p2, data }) {
      needBlindSigning()
      if (p2 === 0) filled.push({ name: data.toString(), values: [] })
      else part = Buffer.concat([part, data])
      if (p2 === 0 || p1 !== 0) return none
      if (part.readUInt16BE() !== part.length - 2) throw new Status(invalidData)
      filled.at(-1)?.values.push(part.subarray(2))
      part = none
      return none
    },

    32: () => Buffer.of(1, 2, 3, 4),
  }

  return (apdu: Apdu) => {
    if (!instructions[apdu.instruction]) throw new Status(unknownInstruction)
    return instructions[apdu.instruction](apdu)
  }
}
