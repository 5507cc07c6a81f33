import { ShoppingBasket } from 'lucide-react'
import type { ReactNode } from 'react'
import { useLocation } from 'wouter'
import { liveQueueOf } from '../../domain/proposals'
import { basketOf } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import { Tag } from '../kit/Notice'
import { SafeSwitcher } from '../safes/SafeSwitcher'
import { useRows } from '../state/tables'
import { NavLink } from './Frame'
import { NewTransaction } from './NewTransaction'
import { go, routes } from './routes'
import { sectionsOf } from './sections'

export function Navigation({ safe }: { safe: AddedSafe }): ReactNode {
  const [location] = useLocation()
  const queued = liveQueueOf(useRows('proposals'), safe).length
  const inBasket = basketOf(useRows('requests'), safe.id).length
  // Another Safe opens on the same page, and so in the same app.
  const page = /^\/safes\/[^/]+\/[^/]+\/(.+)/.exec(window.location.hash.slice(1) || location)?.[1]
  return (
    <>
      <SafeSwitcher safe={safe} onPick={(picked) => go(routes.safe(picked, page))} />
      <NewTransaction safe={safe} />
      {sectionsOf(safe).map(({ title, icon, pages }) => (
        <NavLink key={title} to={pages[0].route} also={pages.map(({ route }) => route)} icon={icon}>
          <span className="grow">{title}</span>
          {title === 'Queue' && queued > 0 && <Tag>{queued}</Tag>}
        </NavLink>
      ))}
      {inBasket > 0 && (
        <NavLink to={routes.safe(safe, 'basket')} icon={ShoppingBasket}>
          <span className="grow">Basket</span>
          <Tag tone="info">{inBasket}</Tag>
        </NavLink>
      )}
    </>
  )
}
