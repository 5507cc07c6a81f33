import {
  type Address,
  concatHex,
  type Hex,
  hashMessage,
  numberToHex,
  recoverAddress,
  sliceHex,
  zeroAddress,
} from 'viem'

const vOf = (signature: Hex): number => Number.parseInt(signature.slice(130, 132), 16)

export const isEthSign = (signature: Hex): boolean => vOf(signature) > 30

/** The key that made it, or the zero address. */
export async function signerOf(hash: Hex, signature: Hex): Promise<Address> {
  const v = vOf(signature)
  const signed = isEthSign(signature)
    ? {
        hash: hashMessage({ raw: hash }),
        signature: concatHex([sliceHex(signature, 0, 64), numberToHex(v - 4)]),
      }
    : { hash, signature }
  return v >= 27 ? recoverAddress(signed).catch(() => zeroAddress) : zeroAddress
}
