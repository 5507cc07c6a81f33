import { type ReactNode, useState } from 'react'
import { builtInChains, type Chain } from '../../core/chains'
import { invalid } from '../../core/errors'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form, TextArea } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { useChains } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function ChainDialog({ chain, onClose }: { chain: Chain | undefined; onClose(): void }): ReactNode {
  const chains = useChains()
  const [form, setForm] = useState({
    name: chain?.name ?? '',
    id: chain?.id.toString() ?? '',
    shortName: chain?.shortName ?? '',
    symbol: chain?.currency.symbol ?? 'ETH',
    nodes: chain?.rpcUrls.join('\n') ?? '',
    keyedRpcUrl: chain?.keyedRpcUrl ?? '',
    explorerUrl: chain?.explorerUrl ?? '',
    serviceUrl: chain?.serviceUrl ?? '',
  })
  const action = useAction()
  const bind = (name: keyof typeof form): { value: string; onChange(value: string): void } => ({
    value: form[name],
    onChange: (value) => setForm({ ...form, [name]: value }),
  })

  async function save(): Promise<void> {
    const id = Number(form.id)
    const twin = chain ? undefined : chains.find((each) => each.id === id)
    if (twin) throw invalid(`Chain ${id} is already here as ${twin.name}. Edit that one.`)
    await command('saveChain', {
      enabled: true,
      backend: 'none',
      ...chain,
      id,
      name: form.name,
      shortName: form.shortName.trim().toLowerCase() || String(id),
      currency: { name: form.symbol, decimals: 18, ...chain?.currency, symbol: form.symbol },
      rpcUrls: form.nodes.split(/\s+/).filter(Boolean),
      keyedRpcUrl: form.keyedRpcUrl.trim() || undefined,
      explorerUrl: form.explorerUrl.trim() || undefined,
      serviceUrl: form.serviceUrl.trim() || undefined,
    })
    onClose()
  }

  return (
    <Dialog title={chain ? `Edit ${chain.name}` : 'Add network'} className="broad" onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <div className="columns">
          <Field label="Name" {...bind('name')} />
          <Field label="Chain id" inputMode="numeric" disabled={Boolean(chain)} {...bind('id')} />
        </div>
        <div className="columns">
          <Field label="Coin symbol" {...bind('symbol')} />
          <Field label="Address prefix" placeholder="Optional" {...bind('shortName')} />
        </div>
        <TextArea
          label="Nodes"
          rows={2}
          hint="One http(s) or ws(s) URL on each line, tried in order. Each must report this chain id."
          {...bind('nodes')}
        />
        <Field
          label="Node with a key"
          placeholder="Optional"
          hint="Your node API key takes the place of {key}."
          {...bind('keyedRpcUrl')}
        />
        <Field label="Explorer" placeholder="Optional" {...bind('explorerUrl')} />
        <Field label="Transaction Service" placeholder="Optional, ending in /api" {...bind('serviceUrl')} />
        <Failure error={action.error} />
        <div className="row">
          {chain && (
            <Button onClick={() => action.run(() => command('resetChain', { id: chain.id }).then(onClose))}>
              {builtInChains.some(({ id }) => id === chain.id) ? 'Restore defaults' : 'Remove'}
            </Button>
          )}
          <Button kind="primary" type="submit" grow busy={action.busy}>
            Save network
          </Button>
        </div>
      </Form>
    </Dialog>
  )
}
