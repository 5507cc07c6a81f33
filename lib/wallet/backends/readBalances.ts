import type { Address } from 'viem'
import { failure, invalid } from '../../core/errors'
import type { Balances, Holding, Sourced } from '../../domain/backend'
import { readAll } from '../../node/lens'
import { balanceOf, readTokens } from '../../node/tokens'
import { type Engine, nodeOf, safeOf } from '../engine'
import { bringToChain, withWallet } from '../signers/readySigner'
import { outdateQueries, type QueryInput, runQuery } from './queries'

export const readBalances = (engine: Engine, input: QueryInput<'balances'>): Promise<Sourced<Balances>> =>
  runQuery(engine, { name: 'balances', input })

/** A token as the chain has it. An amount that the user types is never scaled by a backend's decimals. */
export async function readHolding(engine: Engine, input: { safe: string; token: Address }): Promise<Holding> {
  const { chainId, safe } = safeOf(engine, input.safe)
  const node = nodeOf(engine, chainId)
  const [tokens, [balance]] = await Promise.all([
    readTokens(node, [input.token]),
    readAll(node, [balanceOf(input.token, safe)]),
  ])
  const facts = tokens[input.token]
  if (facts?.standard !== 'erc20') throw invalid(`${input.token} is not an ERC-20 token on this network.`)
  if (balance === undefined)
    throw failure('not-possible', `The token at ${input.token} does not tell the Safe's balance.`)
  return { token: input.token, name: facts.symbol, symbol: facts.symbol, decimals: facts.decimals, balance }
}

/** With `connection`, that wallet is asked to show the token too. */
export async function watchToken(
  engine: Engine,
  input: { safe: string; token: Address; connection?: string },
): Promise<void> {
  const { chainId } = safeOf(engine, input.safe)
  const { symbol, decimals } = await readHolding(engine, input)
  await engine.store.tokens.put({
    id: `${chainId}:${input.token}`,
    chainId,
    address: input.token,
    symbol,
    decimals,
  })
  // History believes a watched token's transfers.
  outdateQueries(engine, input.safe)
  const { connection } = input
  if (!connection) return
  await withWallet(engine, { connection }, async (session) => {
    if (session.connection.chainId !== chainId) await bringToChain(engine, session, chainId)
    await session.wait('token', async () =>
      session.signer.watchAsset?.({ address: input.token, symbol, decimals }),
    )
  })
}
