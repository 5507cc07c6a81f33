import { useCallback } from 'react'
import type { Address } from 'viem'
import { reveal } from '../../core/text'
import { safeIdOf } from '../../safe/state'
import { useRow, useTable } from '../state/tables'

export type NameOf = (address: Address) => string | undefined

/** The user's own names for addresses: those of added Safes, then the address book's. */
export function useNames(chainId: number): NameOf {
  const safes = useTable('safes')
  const contacts = useRow('contacts', chainId)
  return useCallback(
    (address) => {
      const name = safes[safeIdOf({ chainId, safe: address })]?.name ?? contacts?.names[address]
      return name && reveal(name)
    },
    [safes, contacts, chainId],
  )
}
