import { toDecimal } from '../core/amounts'
import { failure } from '../core/errors'
import type { Paid } from '../safe/payouts'
import type { Tokens } from '../safe/tokens'
import { writeCsv } from './writeCsv'

export type Assets = { tokens: Tokens; coinDecimals: number }

function cellsOf({ to, token, id, amount }: Paid, { tokens, coinDecimals }: Assets): string[] {
  if (!token) return ['native', '', to, toDecimal(amount, coinDecimals), '']
  const facts = tokens[token]
  if (id !== undefined) return ['nft', token, to, facts?.standard === 'erc721' ? '' : `${amount}`, `${id}`]
  if (facts?.standard !== 'erc20')
    throw failure('not-possible', `${token} does not tell its decimals, so its amounts cannot be written.`)
  return ['erc20', token, to, toDecimal(amount, facts.decimals), '']
}

/** In CSV Airdrop's columns, with addresses for all names, so that it pays the same on any machine. */
export const writePayouts = (payments: readonly (Paid & { memo?: string })[], assets: Assets): string =>
  writeCsv(
    ['token_type', 'token_address', 'receiver', 'amount', 'id', 'memo'],
    payments.map((payment) => [...cellsOf(payment, assets), payment.memo ?? '']),
  )
