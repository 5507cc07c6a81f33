import type { Address } from 'viem'
import type { Chain } from '../../core/chains'
import type { Holding, UnreadableToken } from '../../domain/backend'
import { account, readAll } from '../../node/lens'
import type { Node } from '../../node/node'
import { balanceOf, readTokens } from '../../node/tokens'
import type { Cache } from '../../storage/cache'
import type { Backend } from '../backend'
import { readHistory } from './history'
import { searchNfts } from './nfts'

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

    collectibles: (safe, query) => searchNfts({ node, cache }, safe, query),

    async balances({ safe, state }) {
      const [facts, balances] = await Promise.all([
        readTokens(node, tokens),
        readAll(
          node,
          tokens.map((token) => balanceOf(token, safe)),
        ),
      ])
      const holdings: Holding[] = [{ ...chain.currency, balance: state.balance }]
      const unread: UnreadableToken[] = []
      for (const [index, token] of tokens.entries()) {
        const known = facts[token]
        const balance = balances[index]
        if (balance === 0n || (known && known.standard !== 'erc20')) continue
        if (known && balance)
          holdings.push({
            token,
            name: known.symbol,
            symbol: known.symbol,
            decimals: known.decimals,
            balance,
          })
        else unread.push({ token, symbol: known?.symbol })
      }
      // Where there is no contract, as on a private chain with a public id, there is nothing to hold.
      const accounts = await readAll(
        node,
        unread.map(({ token }) => account(token)),
      )
      return {
        holdings,
        unreadable: 0,
        unreadableTokens: unread.filter((_, index) => accounts[index]?.codeHash),
      }
    },
  }
}
