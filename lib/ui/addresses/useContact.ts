import { useMemo } from 'react'
import type { Address } from 'viem'
import { addressesNamed } from '../../domain/contactNames'
import { useStoredRow } from '../state/stored'

/** The address of the one contact that `text` names, for showing while the user types. The worker decides at the end. */
export function useContact(chainId: number, text: string): Address | undefined {
  const names = useStoredRow('contacts', chainId).row?.names
  const [contact, second] = useMemo(() => addressesNamed(names ?? {}, text), [names, text])
  return second ? undefined : contact
}
