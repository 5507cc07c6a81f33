import { type ReactNode, useEffect } from 'react'
import { Redirect, Route, Router, Switch, useLocation, useRoute } from 'wouter'
import { useHashLocation } from 'wouter/use-hash-location'
import { address } from '../../core/schemas'
import { reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { RequestPage } from '../approval/RequestPage'
import { ConnectDeviceDialog } from '../devices/ConnectDeviceDialog'
import { DeviceCalls } from '../devices/DeviceCalls'
import { Home } from '../home/Home'
import { PageTabs } from '../kit/Layout'
import { BackendStatus } from '../queue/BackendStatus'
import { RecordingLines } from '../recording/RecordingLines'
import { RehearsalBar } from '../rehearsal/RehearsalBar'
import { ProposalPage } from '../review/ProposalPage'
import { AddSafePage } from '../safes/AddSafePage'
import { useChains, useCurrentSafe, useRow } from '../state/tables'
import { launch } from '../state/worker'
import { AlarmLine } from '../watchdog/AlarmLine'
import { Frame } from './Frame'
import { Navigation } from './Navigation'
import { NotFound } from './NotFound'
import { safePages, toolPages } from './pages'
import { routes } from './routes'
import { SectionTabs } from './SectionTabs'
import { useReviewedSafe } from './useReviewedSafe'

function SafePage({ safe, page }: { safe: AddedSafe; page: string }): ReactNode {
  useEffect(() => launch('saveSettings', { currentSafe: safe.id }), [safe.id])
  const Content = safePages.find(({ path }) => path === page)?.content
  return Content ? <Content key={safe.id} safe={safe} /> : <Redirect replace to={routes.safe(safe)} />
}

function Routes(): ReactNode {
  const [, params] = useRoute<{ chainId: string; safe: string; page?: string }>(
    '/safes/:chainId/:safe/:page?/*?',
  )
  const routed = useRow(
    'safes',
    params ? `${params.chainId}:${address.safeParse(params.safe).data}` : undefined,
  )
  const [route] = useLocation()
  const [isHome] = useRoute(routes.home)
  const current = useCurrentSafe()
  const reviewed = useReviewedSafe()
  const safe = routed ?? reviewed ?? current
  const chains = useChains()
  const { name: network, rehearsal } = chains.find(({ id }) => id === safe?.chainId) ?? {}
  // A page that names no Safe may be about a real one, which must never pass for a rehearsal.
  const isMarked = rehearsal && (routed || chains.every((chain) => chain.rehearsal || !chain.enabled))
  return (
    <Frame
      context={safe && reveal([safe.name, network].filter(Boolean).join(' · '))}
      nav={safe && <Navigation safe={safe} />}
      status={
        safe &&
        (isMarked ? <RehearsalBar key={safe.id} safe={safe} /> : <BackendStatus chainId={safe.chainId} />)
      }
    >
      {!isHome && params?.page !== 'watchdog' && <AlarmLine />}
      <RecordingLines route={route} />
      <PageTabs value={safe && (routed || !params) && <SectionTabs safe={safe} />}>
        {params &&
          (routed ? (
            <SafePage safe={routed} page={params.page ?? ''} />
          ) : (
            <AddSafePage initial={`${params.chainId}:${params.safe}`} />
          ))}
        {!params && (
          <Switch>
            <Route path={routes.home}>{safe ? <Home /> : <AddSafePage />}</Route>
            <Route path={routes.addSafe}>
              <AddSafePage />
            </Route>
            <Route path="/proposals/:id">{({ id }) => <ProposalPage id={id} />}</Route>
            <Route path="/requests/:id">{({ id }) => <RequestPage id={decodeURIComponent(id)} />}</Route>
            {toolPages.map(({ path, content: Content }) => (
              <Route key={path} path={`${path}/*?`}>
                <Content />
              </Route>
            ))}
            <Route>
              <NotFound title="There is no such page" />
            </Route>
          </Switch>
        )}
      </PageTabs>
    </Frame>
  )
}

export const AppHost = (): ReactNode => (
  <Router hook={useHashLocation}>
    <Routes />
    <ConnectDeviceDialog />
    <DeviceCalls />
  </Router>
)
