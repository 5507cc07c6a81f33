import { useQuery } from '@tanstack/react-query'
import { useCallback } from 'react'
import type { Address } from 'viem'
import { looksLikeAddress } from '../../core/addresses'
import { allNetworks } from '../../core/schemas'
import { reveal } from '../../core/text'
import { safeIdOf } from '../../safe/state'
import { queryClient } from '../state/queryClient'
import { useRow, useTable } from '../state/tables'
import { command } from '../state/worker'

export type NameOf = (address: Address) => string | undefined

/** For each chain, the addresses that this page has drawn. */
const drawn = new Map<number, Set<Address>>()
const asking = new Set<number>()

const keyOf = (chainId: number): unknown[] => ['names', chainId]

/** All that one drawing adds goes to the worker in one question. */
function want(chainId: number, address: Address): void {
  const addresses = drawn.get(chainId) ?? new Set()
  drawn.set(chainId, addresses)
  if (addresses.has(address) || !looksLikeAddress(address)) return
  addresses.add(address)
  if (asking.has(chainId)) return
  asking.add(chainId)
  setTimeout(async () => {
    asking.delete(chainId)
    await queryClient.cancelQueries({ queryKey: keyOf(chainId) })
    await queryClient.invalidateQueries({ queryKey: keyOf(chainId) })
  })
}

/** The user's own names for addresses: those of added Safes, then the address book's. A large book is never sent whole. */
export function useNames(chainId: number): NameOf {
  const safes = useTable('safes')
  const book = useRow('contacts', chainId)
  const shared = useRow('contacts', allNetworks)
  const { data: asked } = useQuery(
    {
      queryKey: keyOf(chainId),
      queryFn: () => command('readNames', { chainId, addresses: [...(drawn.get(chainId) ?? [])] }),
      enabled: !book,
      staleTime: Number.POSITIVE_INFINITY,
      meta: { reads: ['contacts'] },
    },
    queryClient,
  )
  return useCallback(
    (address) => {
      want(chainId, address)
      const name =
        safes[safeIdOf({ chainId, safe: address })]?.name ??
        (book?.names ?? asked)?.[address] ??
        shared?.names[address]
      return name && reveal(name)
    },
    [safes, book, shared, asked, chainId],
  )
}
