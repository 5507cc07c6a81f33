import { type ReactNode, useState } from 'react'
import { texts } from '../../core/texts'
import type { Sighting } from '../../domain/safes'
import { type SafeRef, type SafeState, safeIdOf } from '../../safe/state'
import { FullAddress } from '../addresses/FullAddress'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'
import { Section } from '../kit/Layout'
import { Failure, Notice, Tag } from '../kit/Notice'
import { go, routes } from '../shell/routes'
import { useChain, useChains, useRow, useTable } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { Arrival } from '../welcome/Arrival'
import { HomeLink } from '../welcome/HomeLink'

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

export function Sightings({
  sightings,
  isComplete,
}: {
  sightings: Sighting[]
  isComplete: boolean
}): ReactNode {
  const chains = useChains()
  const names = (list: Sighting[]): string =>
    list
      .map(({ chainId }) => chains.find(({ id }) => id === chainId)?.name)
      .sort()
      .join(', ')
  const safes = sightings.filter((sighting) => sighting.found === 'safe')
  const stored = useTable('safes')
  const added = safes.filter((ref) => stored[safeIdOf(ref)])
  const missing = sightings.filter((sighting) => sighting.found !== 'safe')
  const odd = missing.filter(
    ({ found }) => found === 'unknown-singleton' || (found === 'other-contract' && safes.length === 0),
  )
  const empty = missing.filter(({ found }) => found === 'nothing')
  const unreachable = missing.filter(({ found }) => found === 'unreachable')
  return (
    <>
      {safes.length > 1 && (
        <p role="status">
          This address is a Safe on {safes.length} networks. Each has its own owners and funds, so add each
          one that you use.
        </p>
      )}
      {safes.map((sighting) => (
        <FoundSafe key={sighting.chainId} {...sighting} isOnly={safes.length === 1 && isComplete} />
      ))}
      {added.length > 0 && <HomeLink isPrimary={added.length === safes.length} />}
      {odd.map((sighting) => (
        <Notice key={sighting.chainId} tone="bad">
          {names([sighting])}: {sighting.reason}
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
