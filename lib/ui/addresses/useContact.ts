import { useMemo } from 'react'
import type { Address } from 'viem'
import { allNetworks } from '../../core/schemas'
import { addressesNamed, withSharedNames } from '../../domain/contactNames'
import { useStoredRow } from '../state/stored'
import { useRow } from '../state/tables'

/** All the names that hold on a chain. */
export function useBook(chainId: number): Record<string, string> {
  const own = useStoredRow('contacts', chainId).row
  const shared = useRow('contacts', allNetworks)
  return useMemo(() => withSharedNames(shared?.names, own?.names), [shared, own])
}

/** The address of the one contact that `text` names, for showing while the user types. The worker decides at the end. */
export function useContact(chainId: number, text: string): Address | undefined {
  const names = useBook(chainId)
  const [contact, second] = useMemo(() => addressesNamed(names, text), [names, text])
  return second ? undefined : contact
}
