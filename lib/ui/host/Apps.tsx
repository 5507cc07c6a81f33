import { perform } from '../state/worker'
import './host.css'
import type { ReactNode } from 'react'
import { useRoute } from 'wouter'
import { webUrl } from '../../core/schemas'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Page } from '../kit/Layout'
import { NotFound } from '../shell/NotFound'
import { routes } from '../shell/routes'
import { useRow } from '../state/tables'
import { AppFrame } from './AppFrame'
import { Catalogue, useListedApps } from './Catalogue'

function Runner({ url, safe }: { url: string; safe: AddedSafe }): ReactNode {
  const saved = useRow('apps', url)
  const listed = useListedApps(safe.chainId).data?.data.find((app) => app.url === url)
  if (saved?.isAccepted) return <AppFrame key={url} app={saved} safe={safe} />
  const { host, origin } = new URL(url)
  const name = saved?.name ?? listed?.name ?? host
  return (
    <Page title={`Run ${reveal(name)}?`} narrow>
      <div className="card stack">
        <strong className="break">{origin}</strong>
        <p>
          Shards has not made or checked this app. It will see this Safe's address, owners and balances, and
          can suggest transactions. Nothing moves without your review and the owners' signatures.
        </p>
        <div className="row">
          <a className="button" href={`#${routes.safe(safe, 'apps')}`}>
            Back
          </a>
          <Button kind="primary" grow onClick={() => perform('saveApp', { id: url, name, isAccepted: true })}>
            Run app
          </Button>
        </div>
      </div>
    </Page>
  )
}

export function Apps({ safe }: { safe: AddedSafe }): ReactNode {
  const [isRunning] = useRoute('/safes/:chainId/:safe/apps/*')
  if (!isRunning) return <Catalogue safe={safe} />
  // Read from the address itself, since the router decodes some of the URL's characters and not others.
  const url = webUrl.safeParse(new URLSearchParams(`url=${location.hash.split('/apps/')[1]}`).get('url')).data
  return url ? <Runner url={url} safe={safe} /> : <NotFound title="This is no app's address" />
}
