import { type ReactNode, useState } from 'react'
import { type Chain, usesGateway } from '../../core/chains'
import { reveal } from '../../core/text'
import { Button } from '../kit/Button'
import { Select } from '../kit/Field'
import { Page, Section } from '../kit/Layout'
import { Failure, Notice, Tag } from '../kit/Notice'
import { useEnabledChains, useRows, useSafes, useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { useQuery } from '../state/useQuery'
import { command } from '../state/worker'
import { SettingField } from './SettingField'

const choices: [Chain['backend'], string][] = [
  ['auto', 'Gateway, then the service'],
  ['gateway', 'Gateway only'],
  ['service', 'Transaction Service only'],
  ['none', 'None: the node alone'],
]

function Push(): ReactNode {
  const safes = useSafes()
  const { pushToken } = useSettings()
  const [picked, setPicked] = useState<string>()
  const [done, setDone] = useState<string>()
  const action = useAction()
  const safe = picked ?? safes[0]?.id
  const run = (work: Promise<void>, text: string): Promise<void> =>
    action.run(() => work.then(() => setDone(text)))
  return (
    <Section card title="Push notifications">
      <SettingField
        name="pushToken"
        label="Push token"
        isSecret
        hint="Only for a gateway whose push service has given you a token. Shards' own notifications need none."
      />
      {pushToken && safe && (
        <>
          <Select
            label="Safe"
            value={safe}
            options={safes.map(({ id, name }) => [id, reveal(name)])}
            onChange={setPicked}
          />
          <div className="row wrap">
            <Button onClick={() => run(command('registerPush', { safe }), 'Registered.')}>Register</Button>
            <Button onClick={() => run(command('unregisterPush', { safe }), 'This Safe is unregistered.')}>
              Unregister this Safe
            </Button>
            <Button
              onClick={() =>
                run(command('unregisterPush', { safe, wholeDevice: true }), 'This device is unregistered.')
              }
            >
              Unregister this device
            </Button>
          </div>
          <Failure error={action.error} />
          {done && !action.error && !action.busy && <Notice tone="good">{done}</Notice>}
        </>
      )}
    </Section>
  )
}

export function Backends(): ReactNode {
  const chains = useEnabledChains()
  const served = useQuery('gatewayChains', { url: useSettings().gatewayUrl }).data?.data
  const used = useRows('usage').find(({ id }) => id === new Date().toISOString().slice(0, 7))?.count ?? 0
  const saving = useAction()
  return (
    <Page title="Backends" narrow>
      <p className="muted">
        A backend shares proposals with co-owners, and tells history and prices. Shards checks what it says
        against the chain, and works without one.
      </p>
      <Failure error={saving.error} />
      <ul className="list">
        {chains.map((chain) => (
          <li key={chain.id} className="item">
            <strong className="grow clip">{reveal(chain.name)}</strong>
            {served && usesGateway(chain) && !served.some(({ chainId }) => chainId === chain.id) && (
              <Tag tone="warn">Not on this gateway</Tag>
            )}
            <Select
              label={`Backend for ${chain.name}`}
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
      <Section card title="Servers">
        <SettingField name="gatewayUrl" label="Gateway URL" />
        <SettingField
          name="serviceKey"
          label="Transaction Service API key"
          isSecret
          hint={`Optional. The hosted service allows 5,000 requests a month without one and 50,000 with. Shards has made ${used.toLocaleString('en-US')} this month. Each network's service URL is under Networks.`}
        />
        <SettingField
          name="abiUrl"
          label="Server for verified ABIs"
          hint="Optional, such as https://sourcify.dev/server. It learns which contracts you review."
        />
      </Section>
      <Push />
    </Page>
  )
}
