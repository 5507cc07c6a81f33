import { Plus } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Chain } from '../../core/chains'
import { reveal } from '../../core/text'
import { nodeFaultsOf } from '../../domain/nodeFaults'
import { Button } from '../kit/Button'
import { NetworkIcon } from '../kit/Icons'
import { Page } from '../kit/Layout'
import { Failure, Tag } from '../kit/Notice'
import { useChains, useRows, useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { AddNetwork } from './AddNetwork'
import { ChainDialog } from './ChainDialog'
import { SettingField } from './SettingField'

export function Networks(): ReactNode {
  const chains = useChains()
  const [editing, setEditing] = useState<Chain | 'new'>()
  const { nodeKey } = useSettings()
  const problems = useRows('problems')
  const toggling = useAction()
  return (
    <Page
      title="Networks"
      narrow
      actions={
        <Button kind="primary" onClick={() => setEditing('new')}>
          <Plus aria-hidden /> Add network
        </Button>
      }
    >
      <Failure error={toggling.error} />
      <ul className="list">
        {chains.map((chain) => (
          <li key={chain.id} className="item">
            <input
              type="checkbox"
              aria-label={`Use ${chain.name}`}
              checked={chain.enabled}
              onChange={(event) =>
                toggling.run(() => command('saveChain', { ...chain, enabled: event.target.checked }))
              }
            />
            <NetworkIcon chainId={chain.id} size={28} />
            <span className="grow stack tight">
              <strong className="break">
                {reveal(chain.name)} {chain.rehearsal && <Tag tone="warn">Rehearsal</Tag>}
              </strong>
              <span className="small muted break">
                {chain.id} · {chain.rpcUrls.map((url) => new URL(url).host).join(', ')}
              </span>
              {chain.enabled &&
                nodeFaultsOf(chain, nodeKey, problems).map((fault) => (
                  <span key={fault} className="small bad break">
                    {reveal(fault)}
                  </span>
                ))}
            </span>
            <Button kind="quiet" aria-label={`Edit ${chain.name}`} onClick={() => setEditing(chain)}>
              Edit
            </Button>
          </li>
        ))}
      </ul>
      <div className="card">
        <SettingField
          name="nodeKey"
          label="Node API key"
          isSecret
          hint="Optional. With an Alchemy key, its nodes are asked first, and the public ones when they fail."
        />
      </div>
      {editing === 'new' && <AddNetwork onClose={() => setEditing(undefined)} />}
      {typeof editing === 'object' && <ChainDialog chain={editing} onClose={() => setEditing(undefined)} />}
    </Page>
  )
}
