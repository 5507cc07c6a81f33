import { formatAmount } from '../../core/amounts'
import { shortAddress } from '../../core/text'
import type { Signable } from '../../safe/hashes'
import { useNames } from '../addresses/names'
import { useChain } from '../state/tables'

export function useHeadline({ chainId, payload }: Signable): string {
  const { currency } = useChain(chainId)
  const nameOf = useNames(chainId)
  if (payload.kind === 'message') return 'Sign a message'
  const { to, value, data, operation } = payload.transaction
  const name = nameOf(to) ?? shortAddress(to)
  return data === '0x' && operation === 0
    ? `Send ${formatAmount(value, currency.decimals)} ${currency.symbol} to ${name}`
    : `Call ${name}`
}
