import { type ReactNode, useState } from 'react'
import type { SafeLookup } from '../../domain/safes'
import { type SafeRef, type SafeState, safeIdOf } from '../../safe/state'
import { FullAddress } from '../addresses/FullAddress'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'
import { Section } from '../kit/Layout'
import { Failure, Notice, Tag } from '../kit/Notice'
import { go, routes } from '../shell/routes'
import { useChain, useRow, useTable } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { Arrival } from '../welcome/Arrival'
import { HomeLink } from '../welcome/HomeLink'
import { NoSafeFound } from './NoSafeFound'

function FoundSafe({
  chainId,
  safe,
  state,
  isOnly,
}: SafeRef & { state: SafeState; isOnly: boolean }): ReactNode {
  const isAdded = useRow('safes', safeIdOf({ chainId, safe })) !== undefined
  const [name, setName] = useState('')
  const [hasAsked, setHasAsked] = useState(false)
  const adding = useAction()

  async function add(): Promise<void> {
    setHasAsked(true)
    const { id } = await command('addSafe', { chainId, safe, name })
    await command('saveSettings', { currentSafe: id })
    if (isOnly) go(routes.home)
  }

  return (
    <Section
      card
      title={useChain(chainId).name}
      actions={
        <Tag>
          Safe {state.version} · {state.threshold} of {state.owners.length} owners
        </Tag>
      }
    >
      <FullAddress chainId={chainId} address={safe} />
      {isAdded ? (
        <Arrival takesFocus={hasAsked}>
          <Notice tone="good">This Safe is in Shards.</Notice>
        </Arrival>
      ) : (
        <Form className="field-and-button" onSubmit={() => adding.busy || adding.run(add)}>
          <Field label="Name" placeholder="Treasury" maxLength={60} value={name} onChange={setName} />
          <Button kind="primary" type="submit" busy={adding.busy}>
            Add Safe
          </Button>
        </Form>
      )}
      <Failure error={adding.error} />
    </Section>
  )
}

export function SearchResults({
  lookups,
  isComplete,
}: {
  lookups: SafeLookup[]
  isComplete: boolean
}): ReactNode {
  const safes = lookups.filter((lookup) => lookup.found === 'safe')
  const stored = useTable('safes')
  const added = safes.filter((ref) => stored[safeIdOf(ref)])
  return (
    <>
      {safes.length > 1 && (
        <p role="status">
          This address is a Safe on {safes.length} networks. Each has its own owners and funds, so add each
          one that you use.
        </p>
      )}
      {safes.map((lookup) => (
        <FoundSafe key={lookup.chainId} {...lookup} isOnly={safes.length === 1 && isComplete} />
      ))}
      {added.length > 0 && <HomeLink isPrimary={added.length === safes.length} />}
      <NoSafeFound lookups={lookups} isComplete={isComplete} />
    </>
  )
}
