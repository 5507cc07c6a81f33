import type { Address } from 'viem'
import type { Node } from '../../node/node'
import { readTokens } from '../../node/tokens'
import { type Tokens, tokenFactsSchema } from '../../safe/tokens'
import { type Engine, isRehearsal, nodeOf } from '../engine'

const keyOf = (chainId: number, token: Address): unknown[] => ['token', chainId, token]

/** Those of the tokens that the cache holds. It asks nobody. */
export async function recallTokens(engine: Engine, chainId: number, tokens: Address[]): Promise<Tokens> {
  const held = await Promise.all(
    tokens.map((token) => engine.cache.peek(keyOf(chainId, token), tokenFactsSchema)),
  )
  return Object.fromEntries(
    tokens.flatMap((token, index) => (held[index] ? [[token, held[index].data]] : [])),
  )
}

/** From the chain, and kept for a day. What is no token is asked about again, since it may yet be deployed. */
export async function describeTokens(
  engine: Engine,
  { chainId, tokens }: { chainId: number; tokens: Address[] },
  node: Node = nodeOf(engine, chainId),
): Promise<Tokens> {
  // After a restart, a rehearsal may have another token at the same address.
  const cached = isRehearsal(engine, chainId) ? {} : await recallTokens(engine, chainId, tokens)
  const fresh = await readTokens(
    node,
    tokens.filter((token) => !cached[token]),
  )
  for (const [token, facts] of Object.entries(fresh))
    if (facts) void engine.cache.put(keyOf(chainId, token as Address), facts)
  return { ...cached, ...fresh }
}
