import type { Address } from 'viem'
import type { Chain } from '../../core/chains'
import { readAll } from '../../node/lens'
import type { Node } from '../../node/node'
import { balanceOf, readTokens } from '../../node/tokens'
import type { Holding } from '../../protocol/backend'
import type { Cache } from '../../storage/cache'
import type { Backend } from '../backend'
import { readHistory } from './history'

/** The node alone. Proposals stay in the store, and travel by link or file. */
export function localBackend({
  chain,
  node,
  cache,
  tokens,
}: {
  chain: Chain
  node: Node
  cache: Cache
  tokens: Address[]
}): Backend {
  return {
    kind: 'local',

    history: (safe, query) => readHistory({ node, cache, tokens }, safe, query),

    async balances({ safe, state }) {
      const [facts, balances] = await Promise.all([
        readTokens(node, tokens),
        readAll(
          node,
          tokens.map((token) => balanceOf(token, safe)),
        ),
      ])
      const holdings = tokens.flatMap((token, index): Holding[] => {
        const known = facts[token]
        const balance = balances[index]
        return known?.standard === 'erc20' && balance
          ? [{ token, name: known.symbol, symbol: known.symbol, decimals: known.decimals, balance }]
          : []
      })
      return { holdings: [{ ...chain.currency, balance: state.balance }, ...holdings], unreadable: 0 }
    },
  }
}
