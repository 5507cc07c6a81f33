import { SearchX } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { type ListedNetwork, searchNetworks } from '../../core/networks'
import { count } from '../../core/text'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'
import { Empty, Tag } from '../kit/Notice'
import { useChains } from '../state/tables'

type Props = { search: string; onSearch(text: string): void; onPick(network?: ListedNetwork): void }

/** Enough for every network with a hosted service, and few enough to pass with the Tab key. */
const mostShown = 60

function Choice({ network, onPick }: { network: ListedNetwork; onPick(): void }): ReactNode {
  const { id, name, shortName, serviceUrl, rpcUrls, isTestnet, obstacle } = network
  const isAdded = useChains().some((chain) => chain.id === id)
  const facts = [
    `Chain ${id}`,
    shortName !== String(id) && shortName,
    isTestnet && 'test network',
    rpcUrls.length === 0 && 'no public node is known',
  ]
  const words = (
    <span className="grow stack tight">
      <strong className="break">{name}</strong>
      <span className="small muted">{facts.filter(Boolean).join(' · ')}</span>
      {obstacle && <span className="small">{obstacle}</span>}
    </span>
  )
  if (isAdded || obstacle)
    return (
      <div className="item">
        {words}
        {isAdded ? <Tag>Added</Tag> : <Tag tone="warn">Cannot work</Tag>}
      </div>
    )
  return (
    <button type="button" className="item" onClick={onPick}>
      {words}
      {serviceUrl && <Tag tone="info">Shared queue</Tag>}
    </button>
  )
}

export function NetworkPicker({ search, onSearch, onPick }: Props): ReactNode {
  const chains = useChains()
  const isAdded = ({ id }: ListedNetwork): boolean => chains.some((chain) => chain.id === id)
  const matches = useMemo(() => searchNetworks(search), [search])
  const found = search.trim() ? matches : matches.filter((network) => !isAdded(network))
  const [best] = found
  return (
    <>
      <Form onSubmit={() => search.trim() && best && !best.obstacle && !isAdded(best) && onPick(best)}>
        <Field
          label="Search the networks that Safe has deployed to"
          type="search"
          placeholder="Name, chain id or prefix"
          autoFocus
          value={search}
          onChange={onSearch}
        />
      </Form>
      {found.length > 0 ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no button
        <ul className="list network-choices" aria-label="Networks" tabIndex={0}>
          {found.slice(0, mostShown).map((network) => (
            <li key={network.id}>
              <Choice network={network} onPick={() => onPick(network)} />
            </li>
          ))}
        </ul>
      ) : (
        <div className="network-choices">
          <Empty icon={SearchX} title="No network matches">
            Try its chain id. A private or a new network can be entered by hand.
          </Empty>
        </div>
      )}
      <div className="row spread">
        <p className="small muted" role="status">
          {found.length > mostShown && `The first ${mostShown} of `}
          {count(found.length, 'network')}
        </p>
        <Button kind="quiet" onClick={() => onPick()}>
          Enter one by hand
        </Button>
      </div>
    </>
  )
}
