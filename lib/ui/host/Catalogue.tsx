import { LayoutGrid, Pin, Plus, Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { usesGateway } from '../../core/chains'
import { unique, uniqueBy } from '../../core/lists'
import { reveal } from '../../core/text'
import type { App, Sourced } from '../../protocol/backend'
import type { AddedSafe } from '../../protocol/safes'
import { Button, IconButton } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form, Select } from '../kit/Field'
import { ExternalLink, Page } from '../kit/Layout'
import { Empty, Tag } from '../kit/Notice'
import { go, routes } from '../shell/routes'
import { QueryState } from '../state/QueryState'
import { useChain, useChains, useRow, useTable } from '../state/tables'
import { type Answer, useAction } from '../state/useAction'
import { useQuery } from '../state/useQuery'
import { command, launch } from '../state/worker'

export const useListedApps = (chainId: number): Answer<Sourced<App[]>> =>
  useQuery('apps', usesGateway(useChain(chainId)) ? { chainId } : undefined)

function AddDialog({ safe, onClose }: { safe: AddedSafe; onClose(): void }): ReactNode {
  const [url, setUrl] = useState('')
  const adding = useAction()
  const add = (withoutManifest: boolean): Promise<void> =>
    adding.run(async () => go(routes.app(safe, await command('addApp', { url, withoutManifest }))))
  return (
    <Dialog title="Add an app" onClose={onClose}>
      <Form onSubmit={() => add(false)}>
        <Field
          label="App URL"
          placeholder="https://… or localhost:3000"
          value={url}
          error={adding.error}
          onChange={setUrl}
        />
        <Button kind="primary" type="submit" busy={adding.busy}>
          Add
        </Button>
        {adding.error?.includes('manifest.json') && (
          <Button onClick={() => add(true)}>Add it as a plain dapp</Button>
        )}
      </Form>
    </Dialog>
  )
}

function AppCard({ app, safe }: { app: App; safe: AddedSafe }): ReactNode {
  const saved = useRow('apps', app.url)
  const chains = useChains()
  const name = reveal(app.name)
  const isPinned = saved?.isPinned ?? false
  const isHere = app.chainIds.length === 0 || app.chainIds.includes(safe.chainId)
  return (
    <li className="card stack">
      <div className="row">
        <h2 className="grow clip">
          {isHere && !app.allowedParents ? <a href={`#${routes.app(safe, app.url)}`}>{name}</a> : name}
        </h2>
        {saved?.isCustom && (
          <IconButton label={`Remove ${name}`} onClick={() => launch('removeApp', { id: app.url })}>
            <Trash2 />
          </IconButton>
        )}
        <IconButton
          label={`Pin ${name}`}
          aria-pressed={isPinned}
          onClick={() => launch('saveApp', { id: app.url, name: app.name, isPinned: !isPinned })}
        >
          <Pin fill={isPinned ? 'currentColor' : 'none'} />
        </IconButton>
      </div>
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

export function Catalogue({ safe }: { safe: AddedSafe }): ReactNode {
  const query = useListedApps(safe.chainId)
  const saved = useTable('apps')
  const [search, setSearch] = useState('')
  const [tag, setTag] = useState('')
  const [isAdding, setAdding] = useState(false)
  const own = Object.values(saved)
    .filter(({ isCustom, isPinned }) => isCustom || isPinned)
    .map(
      ({ id, name, description }): App => ({ url: id, name, description, chainIds: [], tags: [], links: [] }),
    )
  const rank = ({ url }: App): number =>
    Number(saved[url]?.isPinned ?? false) * 2 + Number(saved[url]?.isCustom ?? false)
  const apps = uniqueBy([...(query.data?.data ?? []), ...own], ({ url }) => url).sort(
    (a, b) => rank(b) - rank(a) || a.name.localeCompare(b.name),
  )
  const shown = apps.filter(
    (app) =>
      (!tag || app.tags.includes(tag)) &&
      `${app.name} ${app.description} ${app.url}`.toLowerCase().includes(search.trim().toLowerCase()),
  )
  return (
    <Page
      title="Apps"
      actions={
        <Button kind="primary" onClick={() => setAdding(true)}>
          <Plus aria-hidden /> Add an app
        </Button>
      }
    >
      <div className="row">
        <div className="grow">
          <Field label="Search apps" hideLabel placeholder="Search" value={search} onChange={setSearch} />
        </div>
        <Select
          label="Tag"
          hideLabel
          value={tag}
          options={['', ...unique(apps.flatMap(({ tags }) => tags)).sort()].map((each) => [
            each,
            reveal(each) || 'All tags',
          ])}
          onChange={setTag}
        />
      </div>
      <QueryState query={query} subject="the catalogue" />
      {shown.length === 0 && !query.isLoading && (
        <Empty icon={LayoutGrid} title="No app here">
          Add any app by its URL.
        </Empty>
      )}
      <ul className="app-grid">
        {shown.map((app) => (
          <AppCard key={app.url} app={app} safe={safe} />
        ))}
      </ul>
      {isAdding && <AddDialog safe={safe} onClose={() => setAdding(false)} />}
    </Page>
  )
}
