import { type ReactNode, useState } from 'react'
import { builtInChains, type Chain } from '../../core/chains'
import { quote } from '../../core/text'
import { Button } from '../kit/Button'
import { Dialog } from '../kit/Dialog'
import { Form } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { offerToRestore } from '../state/offerToRestore'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { ChainFields } from './ChainFields'
import { chainIn, formOf, tidied } from './chainForm'

export function ChainDialog({ chain, onClose }: { chain: Chain; onClose(): void }): ReactNode {
  const { id, name } = chain
  const [form, setForm] = useState(formOf(chain))
  const action = useAction()
  const isBuiltIn = builtInChains.some((each) => each.id === id)

  async function reset(): Promise<void> {
    const removal = await command('resetChain', { id })
    onClose()
    offerToRestore(isBuiltIn ? `${quote(name)} has its defaults again.` : `Removed ${quote(name)}.`, removal)
  }

  async function save(): Promise<void> {
    setForm(tidied(form))
    await command('saveChain', chainIn(form, chain))
    onClose()
  }

  return (
    <Dialog title={`Edit ${name}`} className="broad" onClose={onClose}>
      <Form onSubmit={() => action.run(save)}>
        <ChainFields form={form} isIdFixed faultAt={action.faultAt} onChange={setForm} />
        <Failure error={action.formError} />
        <div className="row">
          <Button onClick={() => action.run(reset)}>{isBuiltIn ? 'Restore defaults' : 'Remove'}</Button>
          <Button kind="primary" type="submit" grow busy={action.busy}>
            Save network
          </Button>
        </div>
      </Form>
    </Dialog>
  )
}
