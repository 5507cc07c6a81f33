import type { ReactNode } from 'react'
import { texts } from '../../core/texts'
import type { SafeLookup } from '../../domain/safes'
import { Notice } from '../kit/Notice'
import { useChains } from '../state/tables'

/** What a search has to say of the networks on which it found no Safe. */
export function NoSafeFound({
  lookups,
  isComplete,
}: {
  lookups: SafeLookup[]
  isComplete: boolean
}): ReactNode {
  const chains = useChains()
  const names = (list: SafeLookup[]): string =>
    list
      .map(({ chainId }) => chains.find(({ id }) => id === chainId)?.name)
      .sort()
      .join(', ')
  const safes = lookups.filter((lookup) => lookup.found === 'safe')
  const missing = lookups.filter((lookup) => lookup.found !== 'safe')
  const odd = missing.filter(
    ({ found }) => found === 'unknown-singleton' || (found === 'other-contract' && safes.length === 0),
  )
  const empty = missing.filter(({ found }) => found === 'nothing')
  const unreachable = missing.filter(({ found }) => found === 'unreachable')
  return (
    <>
      {odd.map((lookup) => (
        <Notice key={lookup.chainId} tone="bad">
          {names([lookup])}: {lookup.reason}
        </Notice>
      ))}
      {isComplete && safes.length + odd.length === 0 && empty.length > 0 && (
        <Notice tone="bad">
          This address is not a Safe: it has no contract on {names(empty)}. An owner's own address is not the
          Safe's.
        </Notice>
      )}
      {isComplete && unreachable.length > 0 && (
        <Notice tone="warn">
          {texts.safeLoadFailed} on {names(unreachable)}.{' '}
          {unreachable.length === 1
            ? unreachable[0]?.reason
            : 'Their nodes cannot be reached. Check your connection, or the nodes in the options.'}
        </Notice>
      )}
    </>
  )
}
