import { type ReactNode, useState } from 'react'
import type { Commands } from '../../worker/commands'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'
import { Notice } from '../kit/Notice'
import { useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

export function SettingField({
  name,
  label,
  hint,
  isSecret,
}: {
  name: Parameters<Commands['changeSetting']>[1]['name']
  label: string
  hint?: ReactNode
  isSecret?: boolean
}): ReactNode {
  const saved = useSettings()[name] ?? ''
  const [typed, setTyped] = useState<string>()
  const [warnings, setWarnings] = useState<string[]>([])
  const saving = useAction()
  const isChanged = typed !== undefined && typed.trim() !== saved

  async function save(): Promise<void> {
    setWarnings([])
    if (isChanged) setWarnings((await command('changeSetting', { name, text: typed })).warnings)
    setTyped(undefined)
  }

  return (
    <Form onSubmit={() => saving.run(save)}>
      <Field
        label={label}
        hint={hint}
        type={isSecret ? 'password' : 'text'}
        value={typed ?? saved}
        error={saving.error}
        onChange={setTyped}
      />
      {warnings.length > 0 && (
        <Notice tone="warn">It is saved, but not every network takes it. {warnings.join(' ')}</Notice>
      )}
      {isChanged && (
        <div>
          <Button kind="primary" type="submit" busy={saving.busy}>
            Save
          </Button>
        </div>
      )}
    </Form>
  )
}
