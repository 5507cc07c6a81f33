// Two months' pay for 40 people. The second has three planted differences.
import { getAddress, keccak256, stringToHex } from 'viem'

export const walletOf = (name: string) => getAddress(keccak256(stringToHex(name)).slice(0, 42))

/** 4,820 USDC in all. Several people have the same pay, as the one who moves and the one who is dropped do. */
export const march = Array.from({ length: 40 }, (_, index) => ({
  name: `Member ${index + 1}`,
  to: walletOf(`Member ${index + 1}`),
  amount: index === 6 ? 340 : 100 + (index % 4) * 10,
}))

export const planted = {
  raised: march[6],
  moved: march[21],
  dropped: march[13],
  newAddress: walletOf('Thief'),
}

export const april = march
  .filter((each) => each !== planted.dropped)
  .map((each) => (each === planted.raised ? { ...each, amount: 3400 } : each))
  .map((each) => (each === planted.moved ? { ...each, to: planted.newAddress } : each))
