import { type LucideIcon, Menu } from 'lucide-react'
import type { ReactNode } from 'react'
import { useState } from 'react'
import { Link, useLocation } from 'wouter'
import { ConnectButton } from '../connect/ConnectButton'
import { IconButton } from '../kit/Button'
import { Logo } from '../kit/Logo'
import { Boundary } from './Boundary'
import { hostUrl, routes } from './routes'
import { isAt } from './sections'

export function NavLink({
  to,
  also = [],
  icon: Icon,
  children,
}: {
  to: string
  /** Further routes that it stands for. */
  also?: string[]
  icon: LucideIcon
  children: ReactNode
}): ReactNode {
  const [location] = useLocation()
  const isCurrent = [to, ...also].some((route) => isAt(location, route))
  return (
    <Link href={to} className="nav-link" aria-current={isCurrent ? 'page' : undefined}>
      <Icon aria-hidden /> {children}
    </Link>
  )
}

/** The outline of a full tab. */
export function Frame({
  nav,
  status,
  context,
  children,
}: {
  nav?: ReactNode
  status?: ReactNode
  /** What a narrow window shows in place of the folded navigation. */
  context?: string
  children: ReactNode
}): ReactNode {
  const [location] = useLocation()
  const [openAt, setOpenAt] = useState<string>()
  const isOpen = openAt === location
  return (
    <div className={`frame ${nav ? '' : 'bare'} ${isOpen ? 'unfolded' : ''}`}>
      <header className="bar">
        {nav && (
          <span className="compact-only">
            <IconButton
              label="Menu"
              aria-expanded={isOpen}
              onClick={() => setOpenAt(isOpen ? undefined : location)}
            >
              <Menu />
            </IconButton>
          </span>
        )}
        <a className="brand row" href={hostUrl(routes.home)}>
          <Logo /> <span className={status ? 'brand-name' : undefined}>Shards</span>
        </a>
        {context && <strong className="compact-only bar-context small break">{context}</strong>}
        <span className="grow" />
        {status}
        <ConnectButton />
      </header>
      {nav && (
        // biome-ignore lint/a11y/useKeyWithClickEvents: Enter on a link is a click too
        <nav
          className="stack"
          aria-label="Pages"
          onClick={({ target }) => (target as Element).closest('a') && setOpenAt(undefined)}
        >
          {nav}
        </nav>
      )}
      <main key={location}>
        <Boundary>{children}</Boundary>
      </main>
    </div>
  )
}
