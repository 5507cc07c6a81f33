import type { Address } from 'viem'
import { readTokens } from '../../node/tokens'
import type { TokenFacts, Tokens } from '../../safe/tokens'
import { nodeOf, type Wallet } from '../wallet'

/** From the chain, and kept for a day. What is no token is asked about again, since it may yet be deployed. */
export async function describeTokens(
  wallet: Wallet,
  { chainId, tokens }: { chainId: number; tokens: Address[] },
): Promise<Tokens> {
  const keyOf = (token: Address): unknown[] => ['token', chainId, token]
  const cached = await Promise.all(
    tokens.map(async (token) => [token, (await wallet.cache.peek<TokenFacts>(keyOf(token)))?.data] as const),
  )
  const fresh = await readTokens(
    nodeOf(wallet, chainId),
    cached.filter(([, facts]) => !facts).map(([token]) => token),
  )
  for (const [token, facts] of Object.entries(fresh))
    if (facts) void wallet.cache.put(keyOf(token as Address), facts)
  return { ...Object.fromEntries(cached), ...fresh }
}
