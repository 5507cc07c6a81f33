import type { Address } from 'viem'
import type { SafeRef } from '../../safe/state'

type Owned = SafeRef & { state: { owners: readonly Address[] } }

/** Those of `safes` that `account` owns: directly, or as an owner of another of them that is an owner. */
export function ownedBy<Safe extends Owned>(account: Address, safes: readonly Safe[]): Safe[] {
  const owned = new Set(safes.filter(({ state }) => state.owners.includes(account)))
  // A set's loop also visits what is added to it on the way.
  for (const parent of owned)
    for (const safe of safes)
      if (safe.chainId === parent.chainId && safe.state.owners.includes(parent.safe)) owned.add(safe)
  return safes.filter((safe) => owned.has(safe))
}
