import { type ReactNode, useState } from 'react'
import { builtInChains, type Chain } from '../../core/chains'
import { invalidAt } from '../../core/fields'
import { quote } from '../../core/text'
import { chainLabels } from '../../domain/settings'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Field, Form, TextArea } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { offerToRestore } from '../state/offerToRestore'
import { useChains } from '../state/tables'
import { type FaultAt, useAction } from '../state/useAction'
import { command } from '../state/worker'

type Binding = ReturnType<FaultAt> & { label: string; value: string; onChange(value: string): void }

export function ChainDialog({ chain, onClose }: { chain: Chain | undefined; onClose(): void }): ReactNode {
  const chains = useChains()
  const [form, setForm] = useState({
    name: chain?.name ?? '',
    id: chain?.id.toString() ?? '',
    shortName: chain?.shortName ?? '',
    currency: chain?.currency.symbol ?? 'ETH',
    rpcUrls: chain?.rpcUrls.join('\n') ?? '',
    keyedRpcUrl: chain?.keyedRpcUrl ?? '',
    explorerUrl: chain?.explorerUrl ?? '',
    serviceUrl: chain?.serviceUrl ?? '',
  })
  const action = useAction()
  const bind = (name: keyof typeof form): Binding => ({
    label: chainLabels[name],
    value: form[name],
    onChange: (value) => setForm({ ...form, [name]: value }),
    ...action.faultAt(name),
  })
  const isBuiltIn = builtInChains.some(({ id }) => id === chain?.id)

  async function reset({ id, name }: Chain): Promise<void> {
    const removal = await command('resetChain', { id })
    onClose()
    offerToRestore(isBuiltIn ? `${quote(name)} has its defaults again.` : `Removed ${quote(name)}.`, removal)
  }

  async function save(): Promise<void> {
    const id = Number(form.id)
    const twin = chain ? undefined : chains.find((each) => each.id === id)
    if (twin) throw invalidAt('id', `Chain ${id} is already here as ${twin.name}. Edit that one.`)
    const rpcUrls = form.rpcUrls.split(/\s+/).filter(Boolean)
    // One to a line, so that an error's line is the one on the screen.
    setForm({ ...form, rpcUrls: rpcUrls.join('\n') })
    await command('saveChain', {
      enabled: true,
      backend: 'none',
      ...chain,
      id,
      name: form.name,
      shortName: form.shortName.trim().toLowerCase() || String(id),
      currency: { name: form.currency, decimals: 18, ...chain?.currency, symbol: form.currency },
      rpcUrls,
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
          <Field {...bind('name')} />
          <Field inputMode="numeric" disabled={Boolean(chain)} {...bind('id')} />
        </div>
        <div className="columns">
          <Field {...bind('currency')} />
          <Field placeholder="Optional" {...bind('shortName')} />
        </div>
        <TextArea
          rows={2}
          hint="One http(s) or ws(s) URL on each line, tried in order. Each must report this chain id."
          {...bind('rpcUrls')}
        />
        <Field
          placeholder="Optional"
          hint="Your node API key takes the place of {key}."
          {...bind('keyedRpcUrl')}
        />
        <Field placeholder="Optional" {...bind('explorerUrl')} />
        <Field placeholder="Optional, ending in /api" {...bind('serviceUrl')} />
        <Failure error={action.formError} />
        <div className="row">
          {chain && (
            <Button onClick={() => action.run(() => reset(chain))}>
              {isBuiltIn ? 'Restore defaults' : 'Remove'}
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
