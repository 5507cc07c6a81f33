import { usesGateway } from '../../core/chains'
import { totalOf } from '../../domain/backend'
import { type AddedSafe, totalIdOf } from '../../domain/safes'
import { useChain, useRow, useSettings } from '../state/tables'
import { useHoldings } from './useHoldings'

/** What the Safe is worth: as last known at once, and then afresh. `isAwaited` says that prices may still come. */
export function useWorth(
  safe: AddedSafe,
): ReturnType<typeof useHoldings> & { worth?: bigint; isAwaited: boolean } {
  const { holdings, query } = useHoldings(safe)
  const last = useRow('totals', totalIdOf(safe.id, useSettings().currency))?.worth
  const isAwaited = usesGateway(useChain(safe.chainId)) && query.isLoading
  return { holdings, query, worth: isAwaited ? last : totalOf(holdings), isAwaited }
}
