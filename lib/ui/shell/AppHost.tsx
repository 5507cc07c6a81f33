import { House, Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import { Route, Router, Switch } from 'wouter'
import { useHashLocation } from 'wouter/use-hash-location'
import { RequestPage } from '../approval/RequestPage'
import { Home } from '../home/Home'
import { ProposalPage } from '../review/ProposalPage'
import { AddSafePage } from '../safes/AddSafePage'
import { useCurrentSafe } from '../state/tables'
import { Frame, NavLink } from './Frame'
import { NotFound } from './NotFound'
import { optionsUrl, routes } from './routes'

export function AppHost(): ReactNode {
  const safe = useCurrentSafe()
  const nav = safe && (
    <>
      <NavLink to={routes.home} icon={House}>
        Home
      </NavLink>
      <a className="nav-link" href={optionsUrl()}>
        <Settings aria-hidden /> Options
      </a>
    </>
  )
  return (
    <Router hook={useHashLocation}>
      <Frame nav={nav}>
        <Switch>
          <Route path={routes.home}>{safe ? <Home /> : <AddSafePage />}</Route>
          <Route path={routes.addSafe}>
            <AddSafePage />
          </Route>
          <Route path="/proposals/:id">{({ id }) => <ProposalPage id={id} />}</Route>
          <Route path="/requests/:id">{({ id }) => <RequestPage id={decodeURIComponent(id)} />}</Route>
          <Route>
            <NotFound title="There is no such page" />
          </Route>
        </Switch>
      </Frame>
    </Router>
  )
}
