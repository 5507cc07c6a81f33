import {
  type Address,
  concatHex,
  type Hex,
  hashMessage,
  numberToHex,
  padHex,
  recoverAddress,
  size,
  sliceHex,
} from 'viem'
import { addressInWord, compareAddresses, sameAddress } from '../core/addresses'
import { failure, invalid } from '../core/errors'
import { uniqueBy } from '../core/lists'
import type { SafeVersion } from './versions'

/** One owner's signature in the Safe's own encoding. A contract's has its dynamic part at byte 65. */
export type OwnerSignature = { owner: Address; data: Hex }

export type SignatureKind = 'typed-data' | 'eth-sign' | 'approval' | 'contract'

const headSize = 65
const kinds: Record<number, SignatureKind> = {
  0: 'contract',
  1: 'approval',
  27: 'typed-data',
  28: 'typed-data',
  31: 'eth-sign',
  32: 'eth-sign',
}

const word = (value: number): Hex => numberToHex(value, { size: 32 })
const vOf = (data: Hex): number => Number(sliceHex(data, 64, 65))
const withV = (data: Hex, v: number): Hex => concatHex([sliceHex(data, 0, 64), numberToHex(v, { size: 1 })])
const lower = (data: Hex): Hex => data.toLowerCase() as Hex

export function kindOf(data: Hex): SignatureKind {
  if (size(data) < headSize)
    throw invalid(`A signature has at least 65 bytes, but this one has ${size(data)}.`)
  const kind = kinds[vOf(data)]
  if (!kind) throw invalid(`A Safe accepts no signature whose v is ${vOf(data)}.`)
  if (kind !== 'contract' && size(data) > headSize)
    throw invalid(`This signature has ${size(data)} bytes in place of 65.`)
  return kind
}

/** Safe 1.0.0 knows no eth_sign: it hands v 31 and 32 to `ecrecover` as they are. */
export const isKnownTo = (version: SafeVersion, data: Hex): boolean =>
  version !== '1.0.0' || kinds[vOf(data)] !== 'eth-sign'

export const ethSignUnknown = 'It signs the hash as text (eth_sign), which Safe 1.0.0 does not accept.'

/** Valid when `owner` sends the transaction, or has approved its hash on the chain. */
export const approval = (owner: Address): OwnerSignature => ({
  owner,
  data: lower(concatHex([padHex(owner), word(0), '0x01'])),
})

export const fromContract = (owner: Address, inner: Hex): OwnerSignature => ({
  owner,
  data: lower(concatHex([padHex(owner), word(headSize), '0x00', word(size(inner)), inner])),
})

/** The bytes that the Safe hands to a contract owner, for the head that starts at `head`. */
export function innerOf(data: Hex, head = 0): Hex {
  const offset = Number(sliceHex(data, head + 32, head + 64))
  const start = offset + 32
  const length =
    offset >= head + headSize && start <= size(data) ? Number(sliceHex(data, offset, start)) : Number.NaN
  if (!(start + length <= size(data))) throw invalid("A contract's signature points outside its own bytes.")
  return `0x${data.slice(2 + start * 2, 2 + (start + length) * 2)}`
}

export function pack(signatures: readonly OwnerSignature[]): Hex {
  // The Safe rejects signatures that are not in ascending order of owner.
  const ordered = uniqueBy(signatures, ({ owner }) => owner.toLowerCase()).sort((a, b) =>
    compareAddresses(a.owner, b.owner),
  )
  const tails: Hex[] = []
  const heads = ordered.map(({ data }) => {
    if (kindOf(data) !== 'contract') return data
    const offset = ordered.length * headSize + size(concatHex(tails))
    const inner = innerOf(data)
    tails.push(word(size(inner)), inner)
    return concatHex([sliceHex(data, 0, 32), word(offset), '0x00'])
  })
  return concatHex([...heads, ...tails])
}

/** The reverse of `pack`. */
export function split(packed: Hex): Hex[] {
  const parts: Hex[] = []
  let end = size(packed)
  for (let at = 0; at + headSize <= end; at += headSize) {
    const head = sliceHex(packed, at, at + headSize)
    if (vOf(head) !== 0) parts.push(head)
    else {
      parts.push(fromContract(addressInWord(sliceHex(head, 0, 32)), innerOf(packed, at)).data)
      end = Math.min(end, Number(sliceHex(head, 32, 64)))
    }
  }
  return parts
}

/** Who signed `hash`. An approval or a contract's signature only names its owner: the chain has to confirm it. */
export async function recover(hash: Hex, data: Hex): Promise<OwnerSignature> {
  const kind = kindOf(data)
  if (kind === 'approval') return approval(addressInWord(sliceHex(data, 0, 32)))
  if (kind === 'contract') return fromContract(addressInWord(sliceHex(data, 0, 32)), innerOf(data))
  const signed =
    kind === 'eth-sign'
      ? { hash: hashMessage({ raw: hash }), signature: withV(data, vOf(data) - 4) }
      : { hash, signature: data }
  const owner = await recoverAddress(signed).catch((error) => {
    throw invalid('This signature was made by no key.', error)
  })
  return { owner, data: lower(data) }
}

/** Wallets give v as 0/1 or 27/28, and some sign the hash as text. Recovery tells which happened. */
export async function fromWallet(
  hash: Hex,
  reply: Hex,
  account: Address,
  safeVersion?: SafeVersion,
): Promise<OwnerSignature> {
  if (size(reply) !== headSize)
    throw failure(
      'bad-reply',
      `The wallet answered with ${size(reply)} bytes, which is not a key's signature.`,
    )
  const v = vOf(reply)
  const parity = v < 27 ? v : (v - 27) % 4
  for (const base of [27, 31]) {
    const signature = await recover(hash, withV(reply, base + parity))
    if (!sameAddress(signature.owner, account)) continue
    if (!safeVersion || isKnownTo(safeVersion, signature.data)) return signature
    throw failure(
      'unsupported',
      `This wallet's signature cannot be used. ${ethSignUnknown} Sign with another wallet, or execute from this one once the other owners have signed.`,
    )
  }
  throw failure(
    'wallet-mismatch',
    `The wallet's signature is not from ${account}. Select that account in the wallet and try again.`,
  )
}
