import { type ReactNode, useState } from 'react'
import type { Chain } from '../../core/chains'
import type { ListedNetwork } from '../../core/networks'
import { obstacleOn } from '../../core/obstacles'
import type { AddedNetwork } from '../../domain/networkChecks'
import { chainLabels } from '../../domain/settings'
import { Button } from '../kit/Button'
import { Fact, Facts } from '../kit/Facts'
import { Checkbox, Form } from '../kit/Field'
import { Failure, Loading, Notice } from '../kit/Notice'
import { RehearsalFields } from '../rehearsal/RehearsalFields'
import { useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { ChainFields } from './ChainFields'
import { chainIn, formOf, tidied } from './chainForm'

type Props = { network?: ListedNetwork; onAdded(added: AddedNetwork): void }

function Summary({ id, currency, rpcUrls, explorerUrl, serviceUrl }: ListedNetwork): ReactNode {
  return (
    <Facts>
      <Fact label={chainLabels.id}>{id}</Fact>
      <Fact label={chainLabels.currency}>{currency?.symbol}</Fact>
      <Fact label={chainLabels.rpcUrls}>{rpcUrls.join(', ')}</Fact>
      <Fact label={chainLabels.explorerUrl}>{explorerUrl ?? 'None is known'}</Fact>
      <Fact label={chainLabels.serviceUrl}>{serviceUrl ?? 'Safe hosts none for this network'}</Fact>
    </Facts>
  )
}

/** Names every host before any is contacted. */
export function NewNetworkForm({ network, onAdded }: Props): ReactNode {
  const [form, setForm] = useState(formOf(network ?? {}))
  const [isEditing, setEditing] = useState(!network?.rpcUrls.length)
  const [usesServers, setUsesServers] = useState(true)
  const [rehearsal, setRehearsal] = useState<Chain['rehearsal']>()
  const gatewayHost = new URL(useSettings().gatewayUrl).host
  const action = useAction()
  const obstacle = obstacleOn(Number(form.id))

  async function add(): Promise<void> {
    setForm(tidied(form))
    const chain = chainIn(form, {
      currency: network?.currency,
      backend: usesServers ? 'auto' : 'none',
      rehearsal,
    })
    try {
      onAdded(await command('addNetwork', chain))
    } catch (error) {
      // The error stands at the field that can fix it.
      setEditing(true)
      throw error
    }
  }

  return (
    <Form onSubmit={() => action.busy || action.run(add)}>
      {network?.rpcUrls.length === 0 && (
        <Notice>Safe has deployed here, but Shards knows no node for this network. Enter one.</Notice>
      )}
      {network && !isEditing ? (
        <Summary {...network} />
      ) : (
        <ChainFields
          form={form}
          isIdFixed={network !== undefined}
          faultAt={action.faultAt}
          onChange={setForm}
        />
      )}
      {obstacle && <Notice tone="warn">Safes on this network may not work. {obstacle}</Notice>}
      {!network && <RehearsalFields value={rehearsal} onChange={setRehearsal} />}
      {!rehearsal && (
        <Checkbox
          label="Share the queue through a server"
          hint={`The gateway at ${gatewayHost}${form.serviceUrl.trim() ? ' and the Transaction Service are asked whether they serve' : ' is asked whether it serves'} this network.`}
          checked={usesServers}
          onChange={setUsesServers}
        />
      )}
      <Failure error={action.formError} />
      {action.busy && <Loading>Asking each host…</Loading>}
      <div className="row">
        {!isEditing && <Button onClick={() => setEditing(true)}>Change these</Button>}
        <Button kind="primary" type="submit" grow autoFocus={!isEditing} busy={action.busy}>
          Check and add
        </Button>
      </div>
    </Form>
  )
}
