import { LayoutGrid, Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { usesGateway } from '../../core/chains'
import { unique, uniqueBy } from '../../core/lists'
import { reveal } from '../../core/text'
import type { App, Sourced } from '../../domain/backend'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Field, Select } from '../kit/Field'
import { Page } from '../kit/Layout'
import { Empty } from '../kit/Notice'
import type { Answer } from '../state/answer'
import { QueryState } from '../state/QueryState'
import { useChain, useTable } from '../state/tables'
import { useQuery } from '../state/useQuery'
import { AddAppDialog } from './AddAppDialog'
import { AppCard } from './AppCard'

export const useListedApps = (chainId: number): Answer<Sourced<App[]>> =>
  useQuery('apps', usesGateway(useChain(chainId)) ? { chainId } : undefined)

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
      {isAdding && <AddAppDialog safe={safe} onClose={() => setAdding(false)} />}
    </Page>
  )
}
