import { Pin, Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { quote, reveal } from '../../core/text'
import type { App } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { IconButton } from '../kit/Button'
import { ExternalLink } from '../kit/ExternalLink'
import { Failure, Tag } from '../kit/Notice'
import { routes } from '../shell/routes'
import { offerToRestore } from '../state/offerToRestore'
import { useChains, useRow } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, perform } from '../state/worker'

export function AppCard({ app, safe }: { app: App; safe: AddedSafe }): ReactNode {
  const saved = useRow('apps', app.url)
  const chains = useChains()
  const name = reveal(app.name)
  const isPinned = saved?.isPinned ?? false
  const isHere = app.chainIds.length === 0 || app.chainIds.includes(safe.chainId)
  const removing = useAction()
  const remove = async (): Promise<void> =>
    offerToRestore(`Removed ${quote(app.name)}.`, await command('removeApp', { id: app.url }))
  return (
    <li className="card stack">
      <div className="row">
        <h2 className="grow break">
          {isHere && !app.allowedParents ? <a href={`#${routes.app(safe, app.url)}`}>{name}</a> : name}
        </h2>
        {saved?.isCustom && (
          <IconButton label={`Remove ${name}`} onClick={() => removing.run(remove)}>
            <Trash2 />
          </IconButton>
        )}
        <IconButton
          label={`Pin ${name}`}
          aria-pressed={isPinned}
          onClick={() => perform('saveApp', { id: app.url, name: app.name, isPinned: !isPinned })}
        >
          <Pin fill={isPinned ? 'currentColor' : 'none'} />
        </IconButton>
      </div>
      <Failure error={removing.error} />
      <p className="muted break grow">{reveal(app.description)}</p>
      {app.allowedParents && (
        <p className="small break">
          It may be hosted only by {reveal(app.allowedParents.join(', ')) || 'others'}.{' '}
          <ExternalLink href={app.url}>Open in a tab</ExternalLink>
        </p>
      )}
      <p className="small muted break">
        {[
          new URL(app.url).host,
          ...chains.filter(({ id }) => app.chainIds.includes(id)).map((chain) => chain.name),
        ].join(' · ')}
      </p>
      <div className="row wrap">
        {!isHere && <Tag tone="warn">Not on this network</Tag>}
        {app.tags.slice(0, 4).map((tag) => (
          <Tag key={tag}>{reveal(tag)}</Tag>
        ))}
        {app.links.map(([platform, url]) => (
          <ExternalLink key={url} className="small" href={url}>
            {reveal(platform.toLowerCase())}
          </ExternalLink>
        ))}
      </div>
    </li>
  )
}
