import { House, Settings } from 'lucide-react'
import type { ReactNode } from 'react'
import { useLocation } from 'wouter'
import { liveQueueOf } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { Tag } from '../kit/Notice'
import { SafeSwitcher } from '../safes/SafeSwitcher'
import { useRows } from '../state/tables'
import { NavLink } from './Frame'
import { safePages, toolPages } from './pages'
import { go, optionsUrl, routes } from './routes'

export function Navigation({ safe }: { safe: AddedSafe }): ReactNode {
  const [location] = useLocation()
  const queued = liveQueueOf(useRows('proposals'), safe).length
  // Another Safe opens on the same page, and so in the same app.
  const page = /^\/safes\/[^/]+\/[^/]+\/(.+)/.exec(window.location.hash.slice(1) || location)?.[1]
  return (
    <>
      <NavLink to={routes.home} icon={House}>
        Home
      </NavLink>
      <SafeSwitcher safe={safe} onPick={(picked) => go(routes.safe(picked, page))} />
      {safePages.map(
        ({ path, title, icon }) =>
          icon && (
            <NavLink key={path} to={routes.safe(safe, path)} icon={icon}>
              <span className="grow">{title}</span>
              {path === 'queue' && queued > 0 && <Tag>{queued}</Tag>}
            </NavLink>
          ),
      )}
      <hr className="nav-rule" />
      {toolPages.map(
        ({ path, title, icon }) =>
          icon && (
            <NavLink key={path} to={path} icon={icon}>
              {title}
            </NavLink>
          ),
      )}
      <a className="nav-link" href={optionsUrl()}>
        <Settings aria-hidden /> Options
      </a>
    </>
  )
}
