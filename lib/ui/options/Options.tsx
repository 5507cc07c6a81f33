import {
  Archive,
  BookOpen,
  BookUser,
  Globe,
  Network,
  Radar,
  Server,
  SlidersHorizontal,
  Wallet,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { Route, Router, Switch } from 'wouter'
import { useHashLocation } from 'wouter/use-hash-location'
import { AddressBook } from '../addresses/AddressBook'
import { Frame, NavLink } from '../shell/Frame'
import { NotFound } from '../shell/NotFound'
import { Backends } from './Backends'
import { Backup } from './Backup'
import { General } from './General'
import { Hosts } from './Hosts'
import { Library } from './Library'
import { Networks } from './Networks'
import { Sites } from './Sites'
import { Wallets } from './Wallets'

const pages = [
  { path: '/', title: 'General', icon: SlidersHorizontal, page: General },
  { path: '/networks', title: 'Networks', icon: Network, page: Networks },
  { path: '/backends', title: 'Servers', icon: Server, page: Backends },
  { path: '/wallets', title: 'Wallets', icon: Wallet, page: Wallets },
  { path: '/sites', title: 'Sites', icon: Globe, page: Sites },
  { path: '/hosts', title: 'Hosts', icon: Radar, page: Hosts },
  { path: '/address-book', title: 'Address book', icon: BookUser, page: AddressBook },
  { path: '/contracts', title: 'Contracts', icon: BookOpen, page: Library },
  { path: '/backup', title: 'Backup', icon: Archive, page: Backup },
]

export function Options(): ReactNode {
  return (
    <Router hook={useHashLocation}>
      <Frame
        nav={pages.map(({ path, title, icon }) => (
          <NavLink key={path} to={path} icon={icon}>
            {title}
          </NavLink>
        ))}
      >
        <Switch>
          {pages.map(({ path, page }) => (
            <Route key={path} path={path} component={page} />
          ))}
          <Route>
            <NotFound title="There is no such page" />
          </Route>
        </Switch>
      </Frame>
    </Router>
  )
}
