import { useEffect, useEffectEvent, useMemo } from 'react'
import { second } from '../../core/constants'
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
  // A token that arrives changes nothing in the Safe's own state, so the list is asked for again as time goes by.
  const refresh = useEffectEvent(() => query.isLoading || query.retry())
  useEffect(() => void refresh(), [Math.floor(safe.readAt / (30 * second))])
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
