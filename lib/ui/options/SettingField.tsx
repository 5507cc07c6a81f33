import { type ReactNode, useState } from 'react'
import type { Settings } from '../../protocol/settings'
import { Button } from '../kit/Button'
import { Field, Form } from '../kit/Field'
import { useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

type TextSetting = {
  [Name in keyof Settings]-?: string extends Settings[Name] ? Name : never
}[keyof Settings]

export function SettingField({
  name,
  label,
  hint,
  isSecret,
}: {
  name: TextSetting
  label: string
  hint?: ReactNode
  isSecret?: boolean
}): ReactNode {
  const saved = useSettings()[name] ?? ''
  const [typed, setTyped] = useState<string>()
  const saving = useAction()
  const isChanged = typed !== undefined && typed.trim() !== saved

  async function save(): Promise<void> {
    // An emptied field returns to its default.
    if (isChanged) await command('saveSettings', { [name]: typed.trim() || null })
    setTyped(undefined)
  }

  return (
    <Form onSubmit={() => saving.run(save)}>
      <Field
        label={label}
        hint={hint}
        type={isSecret ? 'password' : 'text'}
        value={typed ?? saved}
        error={saving.error?.replace(`Settings: ${name}`, 'This')}
        onChange={setTyped}
      />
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
