import * as z from 'zod/mini'
import { invalid } from '../core/errors'
import { asRecord } from '../core/json'
import { address, hex, orElse, parse, uint } from '../core/schemas'
import { texts } from '../core/texts'
import { type Call, call } from '../safe/transactions'

const transactionsSchema = z.object({
  txs: z.array(
    z.object({
      to: address,
      value: orElse(z.union([uint, z.literal('')], 'must be a whole number of wei'), 0n),
      data: orElse(z.union([hex, z.literal('')], 'must be hex bytes'), ''),
    }),
  ),
  params: orElse(z.object({ safeTxGas: orElse(uint, undefined) }), undefined),
})

/** The parameters of `sendTransactions`. */
export function readTransactions(input: unknown): { calls: Call[]; gas?: bigint } {
  const { txs: given } = asRecord(input)
  if (!given || (Array.isArray(given) && given.length === 0)) throw invalid(texts.noTransactions)
  const { txs, params } = parse(transactionsSchema, input, 'Transactions')
  const calls = txs.map(({ to, value, data }) => call(to, data || '0x', value || 0n))
  return { calls, gas: params?.safeTxGas }
}
