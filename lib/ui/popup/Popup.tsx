import { Maximize2, Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import browser from 'webextension-polyfill'
import { formatFiat } from '../../core/fiat'
import { count } from '../../core/text'
import { totalOf } from '../../domain/backend'
import { liveQueueOf } from '../../domain/proposals'
import { basketOf, needsWindow } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { useHoldings } from '../assets/useHoldings'
import { ConnectButton } from '../connect/ConnectButton'
import { Inbox } from '../home/Inbox'
import { Button, IconButton } from '../kit/Button'
import { CopyButton } from '../kit/Copy'
import { Logo } from '../kit/Logo'
import { Freshness } from '../safes/Freshness'
import { CoinBalance } from '../safes/SafeLabel'
import { SafeSwitcher } from '../safes/SafeSwitcher'
import { go, routes } from '../shell/routes'
import { useCurrentSafe, useRows, useSettings } from '../state/tables'
import { perform } from '../state/worker'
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

/** The short forms of the full tab's screens. */
function Shortcuts({ safe }: { safe: AddedSafe }): ReactNode {
  const { holdings } = useHoldings(safe)
  const { currency } = useSettings()
  const total = totalOf(holdings)
  const queued = liveQueueOf(useRows('proposals'), safe).length
  const basket = basketOf(useRows('requests'), safe.id).length
  const pages = {
    assets: 'Assets',
    queue: queued > 0 ? `Queue ${queued}` : 'Queue',
    history: 'History',
    ...(basket > 0 ? { basket: `Basket ${basket}` } : { apps: 'Apps' }),
  }
  return (
    <>
      <p className="muted">
        {total === undefined
          ? count(holdings.length, 'asset')
          : `${formatFiat(total, currency)} in ${count(holdings.length, 'asset')}`}
      </p>
      <div className="row spread">
        {Object.entries(pages).map(([page, title]) => (
          <Button key={page} kind="quiet" onClick={() => go(routes.safe(safe, page))}>
            {title}
          </Button>
        ))}
      </div>
    </>
  )
}

export function Popup(): ReactNode {
  const safe = useCurrentSafe()
  const asking = useRows('requests').filter(needsWindow).length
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
        {!safe && <FirstRun />}
        {safe && (
          <>
            <SafeSwitcher safe={safe} />
            <div className="row">
              <h1 className="figure grow">
                <CoinBalance safe={safe} />
              </h1>
              <CopyButton iconOnly text={safe.safe} label="Copy the Safe's address" />
            </div>
            <Freshness safe={safe} />
            <Shortcuts safe={safe} />
            {asking > 0 && (
              <Button kind="primary" onClick={() => perform('openApproval', { focus: true })}>
                Review {count(asking, 'request')}
              </Button>
            )}
            <ThisSite current={safe} />
            <Inbox most={3} />
          </>
        )}
      </main>
    </div>
  )
}
