import type { Address } from 'viem'
import { formatAmount } from '../../core/amounts'
import { invalidAt } from '../../core/fields'
import { reveal, shorten } from '../../core/text'
import { chainOf, type Engine } from '../engine'
import { describeTokens } from '../review/describeTokens'

export type Unit = { decimals: number; format(amount: bigint): string }

/** How amounts of a token, or of the coin, are written. The decimals are the chain's, never a list's. */
export async function unitOf(engine: Engine, chainId: number, token: Address | undefined): Promise<Unit> {
  const facts = token
    ? (await describeTokens(engine, { chainId, tokens: [token] }))[token]
    : chainOf(engine, chainId).currency
  if (!facts || !('decimals' in facts))
    throw invalidAt('token', `${token} is not an ERC-20 token on this network.`)
  const { decimals, symbol } = facts
  return { decimals, format: (amount) => `${formatAmount(amount, decimals)} ${reveal(shorten(symbol))}` }
}
