import {
  BookUser,
  Coins,
  History,
  House,
  LayoutGrid,
  ListOrdered,
  type LucideIcon,
  Settings,
} from 'lucide-react'
import type { SafeRef } from '../../safe/state'
import { routes } from './routes'

type Tab = { title: string; route: string }

/** One link of the navigation, which leads to its first page. A section with several shows them as tabs. */
export type Section = { title: string; icon: LucideIcon; pages: [Tab, ...Tab[]] }

export function sectionsOf(safe: SafeRef): Section[] {
  const page = (title: string, path: string): Tab => ({ title, route: routes.safe(safe, path) })
  const single = (icon: LucideIcon, only: Tab): Section => ({ title: only.title, icon, pages: [only] })
  return [
    single(House, { title: 'Home', route: routes.home }),
    {
      title: 'Assets',
      icon: Coins,
      pages: [page('Balances', 'assets'), page('Approvals', 'allowances'), page('Spending limits', 'limits')],
    },
    {
      title: 'Queue',
      icon: ListOrdered,
      pages: [page('Transactions', 'queue'), page('Messages', 'messages')],
    },
    single(History, page('History', 'history')),
    single(LayoutGrid, page('Apps', 'apps')),
    single(BookUser, { title: 'Address book', route: routes.addressBook }),
    {
      title: 'Settings',
      icon: Settings,
      pages: [
        page('Overview', 'details'),
        page('Owners and rules', 'settings'),
        page('Watchdog', 'watchdog'),
        { title: 'Replace a key', route: routes.replaceKey },
        { title: 'Prove a key', route: routes.proveKey },
        { title: 'Team file', route: routes.teamFile },
      ],
    },
  ]
}

/** A route holds an address, which a link may spell in any case. */
export const isAt = (location: string, route: string): boolean =>
  `${location}/`.toLowerCase().startsWith(`${route}/`.toLowerCase())
