import type { Address } from 'viem'
import { readTokens } from '../../node/tokens'
import { type Tokens, tokenFactsSchema } from '../../safe/tokens'
import { type Engine, nodeOf } from '../engine'

/** From the chain, and kept for a day. What is no token is asked about again, since it may yet be deployed. */
export async function describeTokens(
  engine: Engine,
  { chainId, tokens }: { chainId: number; tokens: Address[] },
): Promise<Tokens> {
  const keyOf = (token: Address): unknown[] => ['token', chainId, token]
  const cached = await Promise.all(
    tokens.map(
      async (token) => [token, (await engine.cache.peek(keyOf(token), tokenFactsSchema))?.data] as const,
    ),
  )
  const fresh = await readTokens(
    nodeOf(engine, chainId),
    cached.filter(([, facts]) => !facts).map(([token]) => token),
  )
  for (const [token, facts] of Object.entries(fresh))
    if (facts) void engine.cache.put(keyOf(token as Address), facts)
  return { ...Object.fromEntries(cached), ...fresh }
}
