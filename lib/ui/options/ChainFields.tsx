import type { ReactNode } from 'react'
import { chainLabels } from '../../domain/settings'
import { Field, TextArea } from '../kit/Field'
import type { FaultAt } from '../state/useAction'
import type { ChainForm } from './chainForm'

type Props = { form: ChainForm; isIdFixed: boolean; faultAt: FaultAt; onChange(form: ChainForm): void }
type Binding = ReturnType<FaultAt> & { label: string; value: string; onChange(value: string): void }

export function ChainFields({ form, isIdFixed, faultAt, onChange }: Props): ReactNode {
  const bind = (name: keyof ChainForm): Binding => ({
    label: chainLabels[name],
    value: form[name],
    onChange: (value) => onChange({ ...form, [name]: value }),
    ...faultAt(name),
  })
  return (
    <>
      <div className="columns">
        <Field autoFocus {...bind('name')} />
        <Field inputMode="numeric" disabled={isIdFixed} {...bind('id')} />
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
    </>
  )
}
