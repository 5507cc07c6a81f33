import { type Address, getAddress, type Hex, parseTransaction } from 'viem'

export type Terms = {
  chainId: number
  nonce: number
  to?: Address
  value: bigint
  data?: Hex
  maxFee: bigint
}

/** Read from the very bytes that are signed. */
export function termsOf(unsigned: Hex): Terms {
  const { chainId = 0, nonce = 0, to, value = 0n, data, ...rest } = parseTransaction(unsigned)
  const maxFee = (rest.gas ?? 0n) * (rest.maxFeePerGas ?? rest.gasPrice ?? 0n)
  return { chainId, nonce, to: to ? getAddress(to) : undefined, value, data, maxFee }
}
