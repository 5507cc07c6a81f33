import type { ReactNode } from 'react'
import { Link, useLocation } from 'wouter'
import type { SafeRef } from '../../safe/state'
import { optionsUrl } from './routes'
import { isAt, sectionsOf } from './sections'

export function SectionTabs({ safe }: { safe: SafeRef }): ReactNode {
  const [location] = useLocation()
  const section = sectionsOf(safe).find(({ pages }) => pages.some(({ route }) => isAt(location, route)))
  if (!section || section.pages.length === 1) return null
  return (
    <nav className="tabs" aria-label={section.title}>
      {section.pages.map(({ title, route }) => (
        <Link key={route} href={route} aria-current={isAt(location, route) ? 'page' : undefined}>
          {title}
        </Link>
      ))}
      {section.title === 'Settings' && <a href={optionsUrl()}>Shards options</a>}
    </nav>
  )
}
