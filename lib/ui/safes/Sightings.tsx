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
import { useChain, useChains, useRow } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

function FoundSafe({
  chainId,
  safe,
  state,
  isOnly,
}: SafeRef & { state: SafeState; isOnly: boolean }): ReactNode {
  const isAdded = useRow('safes', safeIdOf({ chainId, safe })) !== undefined
  const [name, setName] = useState('')
  const adding = useAction()

  async function add(): Promise<void> {
    const { id } = await command('addSafe', { chainId, safe, name })
    await command('saveSettings', { currentSafe: id })
    go(isOnly ? routes.home : routes.addSafe)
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
        <Notice tone="good">This Safe is in Shards.</Notice>
      ) : (
        <Form onSubmit={() => adding.run(add)}>
          <Field label="Name" placeholder="Treasury" maxLength={60} value={name} onChange={setName} />
          <Failure error={adding.error} />
          <Button kind="primary" type="submit" busy={adding.busy}>
            Add Safe
          </Button>
        </Form>
      )}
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
  const missing = sightings.filter((sighting) => sighting.found !== 'safe')
  const odd = missing.filter(
    ({ found }) => found === 'unknown-singleton' || (found === 'other-contract' && safes.length === 0),
  )
  const empty = missing.filter(({ found }) => found === 'nothing')
  const unreachable = missing.filter(({ found }) => found === 'unreachable')
  return (
    <>
      {safes.map((sighting) => (
        <FoundSafe key={sighting.chainId} {...sighting} isOnly={safes.length === 1 && isComplete} />
      ))}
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
