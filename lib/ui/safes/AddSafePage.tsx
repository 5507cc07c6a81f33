import { type ReactNode, useRef, useState } from 'react'
import type { Sighting } from '../../domain/safes'
import { OwnedSafes } from '../home/OwnedSafes'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'
import { Page } from '../kit/Layout'
import { Logo } from '../kit/Logo'
import { Loading } from '../kit/Notice'
import { routes } from '../shell/routes'
import { useSafes } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { Sightings } from './Sightings'

function Welcome(): ReactNode {
  return (
    <div className="row top">
      <Logo size={44} />
      <p className="muted">
        Shards makes your Safe an account in any dapp, and shows what you really sign. It holds no key: you
        sign with the wallet that you already have.
      </p>
    </div>
  )
}

export function AddSafePage({ initial = '' }: { initial?: string }): ReactNode {
  const isFirst = useSafes().length === 0
  const [text, setText] = useState(initial)
  const [sightings, setSightings] = useState<Sighting[]>([])
  const search = useAction()
  const latest = useRef(0)

  // Each chain's answer shows as it comes, so one slow node holds up nothing.
  async function find(): Promise<void> {
    const turn = ++latest.current
    setSightings([])
    const { safe, chainIds } = await command('locateSafe', { text })
    await Promise.all(
      chainIds.map(async (chainId) => {
        const sighting = await command('lookForSafe', { chainId, safe })
        if (turn === latest.current) setSightings((earlier) => [...earlier, sighting])
      }),
    )
  }

  return (
    <Page title={isFirst ? 'Welcome to Shards' : 'Add a Safe'} narrow>
      {isFirst && <Welcome />}
      <Form className="card stack" onSubmit={() => search.run(find)}>
        <Field
          label="Safe address or link"
          placeholder="0x…, eth:0x… or a Safe{Wallet} link"
          hint="Shards looks for it on every network at once."
          autoFocus
          value={text}
          error={search.error}
          onChange={setText}
        />
        <Button
          kind={sightings.some(({ found }) => found === 'safe') ? undefined : 'primary'}
          type="submit"
          disabled={!text.trim()}
        >
          Find Safe
        </Button>
      </Form>
      <Sightings sightings={sightings} isComplete={!search.busy} />
      {search.busy && <Loading>Looking on each network…</Loading>}
      <OwnedSafes />
      <p className="muted">
        Or <a href={`#${routes.createSafe}`}>create a Safe</a>,{' '}
        <a href={`#${routes.addressBook}`}>import Safe{'{Wallet}'}'s data export</a>, or{' '}
        <a href="#/open">open a co-owner's proposal</a>.
      </p>
    </Page>
  )
}
