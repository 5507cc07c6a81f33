import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link, useLocation } from 'wouter'
import { ConnectButton } from '../connect/ConnectButton'
import { Logo } from '../kit/Logo'
import { Failure } from '../kit/Notice'
import { useRow } from '../state/tables'
import { Boundary } from './Boundary'
import { hostUrl, routes } from './routes'

export function NavLink({
  to,
  icon: Icon,
  children,
}: {
  to: string
  icon: LucideIcon
  children: ReactNode
}): ReactNode {
  const [location] = useLocation()
  const isCurrent = location === to || location.startsWith(`${to}/`)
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
  children,
}: {
  nav?: ReactNode
  status?: ReactNode
  children: ReactNode
}): ReactNode {
  const [location] = useLocation()
  const storageProblem = useRow('problems', 'storage')
  return (
    <div className={`frame ${nav ? '' : 'bare'}`}>
      <header className="bar">
        <a className="brand row" href={hostUrl(routes.home)}>
          <Logo /> Shards
        </a>
        <span className="grow" />
        {status}
        <ConnectButton />
      </header>
      {nav && (
        <nav className="stack" aria-label="Pages">
          {nav}
        </nav>
      )}
      <main key={location}>
        {storageProblem && (
          <div className="page">
            <Failure error={storageProblem.message} />
          </div>
        )}
        <Boundary>{children}</Boundary>
      </main>
    </div>
  )
}
