import { useMemo } from 'react'
import { type Chain, mergeChains } from '../../core/chains'
import type { AddedSafe } from '../../domain/safes'
import { defaultSettings, type Settings } from '../../domain/settings'
import type { Row, Snapshot, TableName } from '../../domain/tables'
import { useMirror } from './worker'

// `mount` draws nothing until the first snapshot has come.
const loaded = (snapshot: Snapshot | undefined): Snapshot => snapshot as Snapshot

export const useTable = <Name extends TableName>(name: Name): Snapshot[Name] =>
  useMirror(({ snapshot }) => loaded(snapshot)[name])

export function useRow<Name extends TableName>(
  name: Name,
  id: string | number | undefined,
): Row<Name> | undefined {
  return useMirror(({ snapshot }) =>
    id !== undefined && Object.hasOwn(loaded(snapshot)[name], id)
      ? (loaded(snapshot)[name][id] as Row<Name>)
      : undefined,
  )
}

export function useRows<Name extends TableName>(name: Name): Row<Name>[] {
  const table = useTable(name)
  return useMemo(() => Object.values(table), [table])
}

export const useSettings = (): Settings => useRow('settings', 'settings') ?? defaultSettings

export function useChains(): Chain[] {
  const saved = useRows('chains')
  return useMemo(() => mergeChains(saved), [saved])
}

export const useEnabledChains = (): Chain[] => useChains().filter(({ enabled }) => enabled)

/** Always a chain, so that a screen can still be drawn for one that Shards does not know. */
export function useChain(chainId: number): Chain {
  const chains = useChains()
  return useMemo(
    () =>
      chains.find(({ id }) => id === chainId) ?? {
        id: chainId,
        name: `Chain ${chainId}`,
        shortName: String(chainId),
        currency: { name: 'native tokens', symbol: 'native tokens', decimals: 18 },
        rpcUrls: [],
        enabled: false,
        backend: 'none',
      },
    [chains, chainId],
  )
}

export const useCopiedId = (chainId: number): number =>
  useRow('chains', chainId)?.rehearsal?.copies ?? chainId

export function useSafes(): AddedSafe[] {
  const safes = useRows('safes')
  return useMemo(() => safes.toSorted((a, b) => a.addedAt - b.addedAt), [safes])
}

export function useCurrentSafe(): AddedSafe | undefined {
  const current = useRow('safes', useSettings().currentSafe)
  const [first] = useSafes()
  return current ?? first
}
