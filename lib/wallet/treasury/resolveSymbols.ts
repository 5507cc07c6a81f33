import type { PayoutFacts } from '../../formats/payoutPlan'
import { tokensOf } from '../backends/backendsOf'
import { readBalances } from '../backends/readBalances'
import { chainOf, type Engine, safeOf, settingsOf } from '../engine'
import { describeTokens } from '../review/describeTokens'

/** The assets of the Safe that go by each symbol, in any letter case. A backend only says where to look: the symbols are the chain's. */
export async function resolveSymbols(
  engine: Engine,
  { safe, symbols }: { safe: string; symbols: string[] },
): Promise<NonNullable<PayoutFacts['symbols']>> {
  if (symbols.length === 0) return {}
  const { chainId } = safeOf(engine, safe)
  const { data } = await readBalances(engine, {
    safe,
    currency: settingsOf(engine).currency,
    showSpam: false,
  })
  const held = data.holdings.flatMap(({ token, balance }) => (token && balance > 0n ? [token] : []))
  const facts = await describeTokens(engine, { chainId, tokens: held })
  const trusted = tokensOf(engine, chainId)
  const assets = [
    { symbol: chainOf(engine, chainId).currency.symbol, fit: { isTrusted: true } },
    ...held
      .filter((token) => facts[token]?.standard === 'erc20')
      .map((token) => ({ symbol: facts[token]?.symbol, fit: { token, isTrusted: trusted.includes(token) } })),
  ]
  return Object.fromEntries(
    symbols.map((wanted) => [
      wanted,
      assets.filter(({ symbol }) => symbol?.toLowerCase() === wanted.toLowerCase()).map(({ fit }) => fit),
    ]),
  )
}
