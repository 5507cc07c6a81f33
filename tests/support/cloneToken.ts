import { type Address, numberToHex } from 'viem'
import type { Chain } from '../../sandbox/chain'

/** Puts a token of the sandbox at another address, such as the real one's. Its name and symbol are in slots 3 and 4. */
export async function cloneToken({ client, usdc }: Chain, address: Address, original = usdc) {
  await client.setCode({ address, bytecode: (await client.getCode({ address: original })) as any })
  for (const slot of [3, 4]) {
    const index = numberToHex(slot, { size: 32 })
    await client.setStorageAt({
      address,
      index,
      value: (await client.getStorageAt({ address: original, slot: index })) as any,
    })
  }
}
