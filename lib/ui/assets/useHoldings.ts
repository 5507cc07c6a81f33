import { useMemo } from 'react'
import type { Balances, Holding, Sourced } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import type { Answer } from '../state/answer'
import { useChain, useRows, useSettings } from '../state/tables'
import { useQuery } from '../state/useQuery'

/** The coin comes first, and its balance is always the node's. */
export function useHoldings(
  safe: AddedSafe,
  showSpam = false,
): { holdings: Holding[]; query: Answer<Sourced<Balances>> } {
  const { currency: coin } = useChain(safe.chainId)
  const { balance, nonce } = safe.state
  const query = useQuery(
    'balances',
    { safe: safe.id, currency: useSettings().currency, showSpam },
    `${nonce} ${useRows('tokens').length}`,
  )
  const listed = query.data?.data.holdings
  const holdings = useMemo(
    () => [
      { ...coin, balance, price: listed?.find(({ token }) => !token)?.price },
      ...(listed ?? []).filter(({ token }) => token),
    ],
    [coin, balance, listed],
  )
  return { holdings, query }
}
