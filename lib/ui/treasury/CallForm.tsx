import { type ReactNode, useMemo, useState } from 'react'
import { parseAmount } from '../../core/amounts'
import { defaultAbiUrl } from '../../core/constants'
import { inField } from '../../core/fields'
import { toJson } from '../../core/json'
import { address, hex, parse } from '../../core/schemas'
import { reveal } from '../../core/text'
import { abiIdOf } from '../../domain/library'
import type { AddedSafe } from '../../domain/safes'
import { canonical } from '../../formats/abiValues'
import { acceptText } from '../../formats/input'
import { isView, readAbi } from '../../safe/foreignCalls'
import { type Method, readMethods } from '../../safe/methods'
import { type Call, call } from '../../safe/transactions'
import { AddressField } from '../addresses/AddressField'
import { resolveField } from '../addresses/resolveField'
import { useContact } from '../addresses/useContact'
import { Button } from '../kit/Button'
import { Code } from '../kit/Code'
import { Fact, Facts } from '../kit/Facts'
import { Field, Form, Select, TextArea } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { attempt } from '../state/attempt'
import { useStoredRow } from '../state/stored'
import { useChain, useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import type { Argument } from './ArgumentField'
import { ArgumentField, blankOf, labelOf } from './ArgumentField'
import { encodeArguments } from './encodeArguments'

export function CallForm({
  safe: { id: safe, chainId },
  onAdd,
}: {
  safe: AddedSafe
  onAdd(call: Call, methods: Method[]): Promise<void>
}): ReactNode {
  const { currency } = useChain(chainId)
  const [form, setForm] = useState({ to: '', abi: '', method: '', value: '', data: '' })
  const [values, setValues] = useState<Record<number, Argument>>({})
  const action = useAction()
  const contact = useContact(chainId, form.to)
  const typed = address.safeParse(form.to.trim()).data ?? contact
  const kept = useStoredRow('abis', typed && abiIdOf(chainId, typed)).row?.abi
  const abi = useMemo(
    () => attempt(() => readAbi(form.abi.trim() ? acceptText(form.abi) : (kept ?? []))),
    [form.abi, kept],
  )
  const { host } = new URL(useSettings().abiUrl || defaultAbiUrl)
  const methods = (abi.value ?? []).toSorted((a, b) => Number(isView(a)) - Number(isView(b)))
  const method = form.method === 'raw' ? undefined : (methods[Number(form.method)] ?? methods[0])
  const view = method && isView(method) ? method : undefined
  // An answer is shown only beside the very fields that it is for.
  const asked = toJson([form, values])
  const [answer, setAnswer] = useState<{ asked: string; texts: string[] }>()
  const bind = (
    name: keyof typeof form,
  ): { value: string; error?: string; onChange(value: string): void } => ({
    value: form[name],
    error: action.faultAt(name).error,
    onChange(value) {
      action.clearError()
      setForm({ ...form, [name]: value })
      // One function's arguments must not turn up in another's.
      if (name === 'abi' || name === 'method' || (name === 'to' && !form.abi.trim())) setValues({})
    },
  })
  const target = (): Promise<`0x${string}`> => resolveField('to', { chainId, text: form.to })

  async function submit(): Promise<void> {
    const to = await target()
    if (abi.error) await inField('abi', () => readAbi(acceptText(form.abi)))
    const args = (method?.inputs ?? []).map((input, index) => values[index] ?? blankOf(input))
    const data = method
      ? await encodeArguments(chainId, method, args)
      : await inField('data', () => parse(hex, form.data.trim() || '0x', 'The data'))
    if (view)
      return setAnswer({
        asked,
        texts: await command('readContract', { safe, to, data, outputs: view.outputs.map(canonical) }),
      })
    const value = await inField('value', () => parseAmount(form.value || '0', currency.decimals))
    const named = readMethods(method ? [{ to, name: method.name, inputs: method.inputs.map(canonical) }] : [])
    await onAdd(call(to, data, value), named)
    setValues({})
    setForm({ ...form, value: '', data: '' })
  }

  return (
    <Form onSubmit={() => action.run(submit)}>
      <AddressField label="To" chainId={chainId} {...bind('to')} />
      <TextArea
        label="ABI"
        rows={2}
        placeholder="JSON, or transfer(address to, uint256 amount)"
        hint={
          kept
            ? 'Left empty, the one in your library is used.'
            : 'Optional. Without one, the call is raw data or a plain payment.'
        }
        {...bind('abi')}
        error={abi.error}
        spot={action.faultAt('abi').spot}
      />
      <div>
        <Button
          kind="quiet"
          onClick={() =>
            action.run(async () =>
              bind('abi').onChange(toJson(await command('lookUpAbi', { chainId, address: await target() }))),
            )
          }
        >
          Fetch the verified ABI
        </Button>
        <span className="small muted"> from {host}, which learns the address</span>
      </div>
      {methods.length > 0 && (
        <Select
          label="Function"
          options={[
            ...methods.map((each, index): [string, string] => [
              String(index),
              `${isView(each) ? 'Read ' : ''}${each.name}(${each.inputs.map(({ type }) => type)})`,
            ]),
            ['raw', 'Raw data'],
          ]}
          {...bind('method')}
        />
      )}
      {method?.inputs.map((input, index) => (
        <ArgumentField
          key={index}
          chainId={chainId}
          field={String(index)}
          faultAt={action.faultAt}
          parameter={input}
          label={labelOf(input, index)}
          value={values[index] ?? blankOf(input)}
          onChange={(value) => {
            action.clearError()
            setValues({ ...values, [index]: value })
          }}
        />
      ))}
      {!method && <TextArea label="Data" rows={2} placeholder="0x" {...bind('data')} />}
      {!view && (
        <Field label={`${currency.symbol} to send`} placeholder="0" inputMode="decimal" {...bind('value')} />
      )}
      {view && answer?.asked === asked && !action.error && (
        <div role="status">
          <Facts>
            {answer.texts.map((text, index) => {
              const { name, type } = view.outputs[index] ?? { type: 'bytes' }
              return (
                <Fact key={index} label={name ? `${name} (${type})` : type}>
                  <Code>{text.split('\n').map(reveal).join('\n')}</Code>
                </Fact>
              )
            })}
          </Facts>
        </div>
      )}
      <Failure error={action.formError} />
      <Button type="submit" busy={action.busy}>
        {view ? 'Read' : 'Add to the batch'}
      </Button>
    </Form>
  )
}
