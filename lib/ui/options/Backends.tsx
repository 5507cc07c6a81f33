import type { ReactNode } from 'react'
import { type Chain, usesGateway } from '../../core/chains'
import { reveal } from '../../core/text'
import { Select } from '../kit/Field'
import { Page, Section } from '../kit/Layout'
import { Failure, Tag } from '../kit/Notice'
import { QuotaNotice } from '../queue/QuotaNotice'
import { useEnabledChains, useRows, useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { useQuery } from '../state/useQuery'
import { command } from '../state/worker'
import { Push } from './Push'
import { SettingField } from './SettingField'

const choices: [Chain['backend'], string][] = [
  ['auto', 'Gateway, then the service'],
  ['gateway', 'Gateway only'],
  ['service', 'Transaction Service only'],
  ['none', 'None: the node alone'],
]

export function Backends(): ReactNode {
  const chains = useEnabledChains().filter(({ rehearsal }) => !rehearsal)
  const served = useQuery('gatewayChains', { url: useSettings().gatewayUrl }).data?.data
  const usage = useRows('usage')
  const saving = useAction()
  return (
    <Page title="Servers" narrow>
      <p className="muted">
        A server shares proposals with co-owners, and tells history and prices. Shards checks what it says
        against the chain, and works without one.
      </p>
      <Failure error={saving.error} />
      <ul className="list">
        {chains.map((chain) => (
          <li key={chain.id} className="item">
            <strong className="grow break">{reveal(chain.name)}</strong>
            {served && usesGateway(chain) && !served.some(({ chainId }) => chainId === chain.id) && (
              <Tag tone="warn">Not on this gateway</Tag>
            )}
            <Select
              label={`Server for ${chain.name}`}
              hideLabel
              value={chain.backend}
              options={choices.filter(([kind]) => kind !== 'service' || chain.serviceUrl)}
              onChange={(backend) =>
                saving.run(() => command('saveChain', { ...chain, backend: backend as Chain['backend'] }))
              }
            />
          </li>
        ))}
      </ul>
      <Section card title="Addresses and keys">
        <SettingField name="gatewayUrl" label="Gateway URL" />
        <SettingField
          name="serviceKey"
          label="Transaction Service API key"
          isSecret
          hint="Optional. The hosted service allows 5,000 requests a month without one, and at least 50,000 with. Each network's service URL is under Networks."
        />
        {usage.map((row) => (
          <QuotaNotice key={row.id} usage={row} />
        ))}
        <SettingField
          name="abiUrl"
          label="Server for verified ABIs"
          hint="If one is set, it is asked about every contract that is unknown to Shards, and so learns which you review. If not, https://sourcify.dev/server is asked, and only when you press for it."
        />
      </Section>
      <Push />
    </Page>
  )
}
