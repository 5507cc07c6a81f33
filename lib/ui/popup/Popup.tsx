import { Maximize2, Settings, ShoppingBasket } from 'lucide-react'
import { type ReactNode, useDeferredValue, useState } from 'react'
import browser from 'webextension-polyfill'
import { count } from '../../core/text'
import { basketOf, needsWindow } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { ConnectButton } from '../connect/ConnectButton'
import { NothingWaits, ProposalList, UnreadQueues } from '../home/Agenda'
import { useInbox } from '../home/useInbox'
import { Button, IconButton } from '../kit/Button'
import { Section } from '../kit/Layout'
import { Logo } from '../kit/Logo'
import { RecordingLines } from '../recording/RecordingLines'
import { RehearsalLine } from '../rehearsal/RehearsalLine'
import { Freshness } from '../safes/Freshness'
import { SafeSwitcher } from '../safes/SafeSwitcher'
import { go, routes } from '../shell/routes'
import { useCurrentSafe, useRow, useRows } from '../state/tables'
import { perform, useMirror } from '../state/worker'
import { AlarmLine } from '../watchdog/AlarmLine'
import { useActiveTab } from './activeOrigin'
import { Balance } from './Balance'
import { ThisSite } from './ThisSite'

function FirstRun(): ReactNode {
  return (
    <div className="empty stack centered">
      <Logo size={64} />
      <h1>Welcome to Shards</h1>
      <p className="muted">
        Add your Safe to use it in any dapp. You sign with the wallet that you already have.
      </p>
      <Button kind="primary" onClick={() => go(routes.addSafe)}>
        Add a Safe
      </Button>
    </div>
  )
}

const mostRows = 3

function Waiting({ isAsked }: { isAsked: boolean }): ReactNode {
  const inbox = useInbox()
  if (inbox.length === 0) return !isAsked && <NothingWaits />
  return (
    <Section title="Waiting for you">
      <ProposalList items={inbox} most={mostRows} />
    </Section>
  )
}

/** It opens on the Safe that the site in the tab is connected to, until the user picks another. */
function Overview({ current, origin }: { current: AddedSafe; origin?: string }): ReactNode {
  const [picked, setPicked] = useState<string>()
  const site = useRow('sites', origin)
  const safe = useRow('safes', picked ?? site?.safe) ?? current
  const requests = useRows('requests')
  const asking = requests.filter(needsWindow).length
  const basket = basketOf(requests, safe.id).length
  // The lists are drawn a frame after the balance, and never from a glance, which has none of their rows.
  const isDrawn = useDeferredValue(!useMirror(({ isGlance }) => isGlance), false)
  return (
    <>
      <RehearsalLine chainId={safe.chainId} />
      <SafeSwitcher safe={safe} onPick={({ id }) => setPicked(id)} />
      <Balance key={safe.id} safe={safe} />
      <Freshness safe={safe} />
      {isDrawn && <AlarmLine />}
      {isDrawn && <RecordingLines />}
      {asking > 0 && (
        <Button kind="primary" onClick={() => perform('openApproval', { focus: true })}>
          Review {count(asking, 'request')}
        </Button>
      )}
      {basket > 0 && (
        <Button onClick={() => go(routes.safe(safe, 'basket'))}>
          <ShoppingBasket aria-hidden /> Basket {basket}
        </Button>
      )}
      {isDrawn && origin && <ThisSite origin={origin} shown={safe} />}
      {isDrawn && <UnreadQueues />}
      {isDrawn && <Waiting isAsked={asking + basket > 0} />}
    </>
  )
}

export function Popup(): ReactNode {
  const safe = useCurrentSafe()
  const { isKnown, origin } = useActiveTab()
  return (
    <div className="window">
      <header className="bar">
        <Logo />
        <span className="grow" />
        <ConnectButton />
        <IconButton label="Open in a tab" onClick={() => go(routes.home)}>
          <Maximize2 />
        </IconButton>
        <IconButton label="Options" onClick={() => browser.runtime.openOptionsPage()}>
          <Settings />
        </IconButton>
      </header>
      <main className="stack">
        {safe ? isKnown && <Overview current={safe} origin={origin} /> : <FirstRun />}
      </main>
    </div>
  )
}
