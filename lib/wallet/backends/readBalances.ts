import type { Address } from 'viem'
import { readAll } from '../../node/lens'
import { balanceOf, readTokens } from '../../node/tokens'
import type { Balances, Holding, Sourced } from '../../protocol/backend'
import { nodeOf, safeOf, type Wallet } from '../wallet'
import { executedLately, reread, watched } from './nodeFigures'
import { type QueryInput, runQuery } from './queries'

/** A backend's list, with the node's figures wherever the backend may be behind. */
export async function readBalances(
  wallet: Wallet,
  input: QueryInput<'balances'>,
): Promise<Sourced<Balances>> {
  const told = await runQuery(wallet, { name: 'balances', input })
  const safe = safeOf(wallet, input.safe)
  const mayBeBehind = told.source !== 'local' && (told.problem !== undefined || executedLately(wallet, safe))
  const { holdings } = told.data
  const [listed, extra] = await Promise.all([
    mayBeBehind ? reread(wallet, safe, holdings) : holdings,
    watched(wallet, safe, holdings),
  ])
  return { ...told, data: { ...told.data, holdings: [...listed, ...extra] } }
}

/** A token as the chain has it. An amount that the user types is never scaled by a backend's decimals. */
export async function readHolding(wallet: Wallet, input: { safe: string; token: Address }): Promise<Holding> {
  const { chainId, safe } = safeOf(wallet, input.safe)
  const node = nodeOf(wallet, chainId)
  const [tokens, [balance]] = await Promise.all([
    readTokens(node, [input.token]),
    readAll(node, [balanceOf(input.token, safe)]),
  ])
  const facts = tokens[input.token]
  if (facts?.standard !== 'erc20' || balance === undefined)
    throw new Error(`${input.token} is not an ERC-20 token on this network.`)
  return { token: input.token, name: facts.symbol, symbol: facts.symbol, decimals: facts.decimals, balance }
}

export async function watchToken(wallet: Wallet, input: { safe: string; token: Address }): Promise<void> {
  const { chainId } = safeOf(wallet, input.safe)
  const { symbol, decimals } = await readHolding(wallet, input)
  await wallet.store.tokens.put({
    id: `${chainId}:${input.token}`,
    chainId,
    address: input.token,
    symbol,
    decimals,
  })
}
