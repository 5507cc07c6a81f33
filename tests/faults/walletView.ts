import type { Address } from 'viem'
import type { Chain } from '../../sandbox/chain'

/** What an owner can find out before trying again: whether the wallet is still asking, and what the node has from the account. */
export async function walletView(chain: Chain, address: Address) {
  const countOnNode = () => chain.client.getTransactionCount({ address, blockTag: 'pending' })
  const before = await countOnNode()
  let prompts = 0
  return {
    /** The wallet shows its prompt for as long as `sending` takes. */
    prompt<T>(sending: () => Promise<T>) {
      prompts++
      return sending().finally(() => prompts--)
    },
    showsNothing: async () => prompts === 0 && (await countOnNode()) === before && prompts === 0,
  }
}
