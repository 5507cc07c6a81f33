import { Globe } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import browser from 'webextension-polyfill'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Disclosure } from '../kit/Disclosure'
import { SiteSwitches } from '../options/Sites'
import { useRow } from '../state/tables'
import { perform } from '../state/worker'

function useActiveOrigin(): string | undefined {
  const [origin, setOrigin] = useState<string>()
  useEffect(() => {
    void browser.tabs
      .query({ active: true, currentWindow: true })
      .then(([tab]) => setOrigin(tab?.url?.startsWith('http') ? new URL(tab.url).origin : undefined))
  }, [])
  return origin
}

export function ThisSite({ current }: { current: AddedSafe }): ReactNode {
  const origin = useActiveOrigin()
  const connected = useRow('safes', useRow('sites', origin)?.safe)
  return (
    <section className="list" aria-label="This site">
      <div className="item">
        <Globe className={connected ? 'good' : 'muted'} aria-hidden />
        <span className="grow stack tight">
          <strong className="break">{origin ? new URL(origin).host : 'No site in this tab'}</strong>
          <span className="small muted clip">
            {connected ? `Connected to ${reveal(connected.name)}` : 'Not connected'}
          </span>
        </span>
        {origin && connected && (
          <Button kind="quiet" onClick={() => perform('disconnectSite', { origin })}>
            Disconnect
          </Button>
        )}
        {origin && !connected && (
          <Button kind="quiet" onClick={() => perform('connectSite', { origin, safe: current.id })}>
            Connect
          </Button>
        )}
      </div>
      {origin && connected && connected.id !== current.id && (
        <div className="item">
          <Button kind="quiet" onClick={() => perform('connectSite', { origin, safe: current.id })}>
            Use the current Safe here
          </Button>
        </div>
      )}
      {origin && (
        <div className="item">
          <div className="grow">
            <Disclosure summary="Options for this site">
              <SiteSwitches origin={origin} />
            </Disclosure>
          </div>
        </div>
      )}
    </section>
  )
}
