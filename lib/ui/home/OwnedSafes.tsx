import { type ReactNode, useEffect, useState } from 'react'
import type { Address } from 'viem'
import { uniqueBy } from '../../core/lists'
import { accountsOf } from '../../domain/signers'
import { type SafeRef, safeIdOf } from '../../safe/state'
import { FullAddress } from '../addresses/FullAddress'
import { Button } from '../kit/Button'
import { Section } from '../kit/Layout'
import { Failure } from '../kit/Notice'
import { useEnabledChains, useRows, useTable } from '../state/tables'
import { useAction } from '../state/useAction'
import { fetchQuery } from '../state/useQuery'
import { command } from '../state/worker'

const mostOwners = 5
const mostOffered = 20

/** The Safes that a backend says the connected accounts own, and that are not added yet. */
export function OwnedSafes(): ReactNode {
  const chains = useEnabledChains().filter(({ backend }) => backend !== 'none')
  const added = useTable('safes')
  const key = JSON.stringify([
    chains.map(({ id }) => id),
    accountsOf(useRows('connections')).slice(0, mostOwners),
  ])
  const [found, setFound] = useState<SafeRef[]>([])
  const adding = useAction()

  useEffect(() => {
    const [chainIds, owners]: [number[], Address[]] = JSON.parse(key)
    let isWanted = true
    setFound([])
    for (const chainId of chainIds)
      for (const owner of owners)
        fetchQuery('ownedSafes', { chainId, owner }).then(
          ({ data }) =>
            isWanted && setFound((known) => [...known, ...data.map((safe) => ({ chainId, safe }))]),
          () => {},
        )
    return () => {
      isWanted = false
    }
  }, [key])

  const offered = uniqueBy(found, safeIdOf).filter((ref) => !added[safeIdOf(ref)])
  if (offered.length === 0) return null
  return (
    <Section title="Safes that list you as an owner">
      <p className="muted">Anyone can make a Safe and list you in it. Add only those that you know.</p>
      <Failure error={adding.error} />
      <ul className="list">
        {offered.slice(0, mostOffered).map((ref) => (
          <li key={safeIdOf(ref)} className="item spread">
            <FullAddress
              chainId={ref.chainId}
              address={ref.safe}
              note={chains.find(({ id }) => id === ref.chainId)?.name}
            />
            <Button
              kind="quiet"
              aria-label={`Add ${ref.safe}`}
              onClick={() => adding.run(() => command('addSafe', ref))}
            >
              Add
            </Button>
          </li>
        ))}
        {offered.length > mostOffered && (
          <li className="item muted">and {offered.length - mostOffered} more</li>
        )}
      </ul>
    </Section>
  )
}
