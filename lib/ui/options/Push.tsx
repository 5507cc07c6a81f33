import { type ReactNode, useState } from 'react'
import { reveal } from '../../core/text'
import { Button } from '../kit/Button'
import { Select } from '../kit/Field'
import { Section } from '../kit/Layout'
import { Failure, Notice } from '../kit/Notice'
import { useSafes, useSettings } from '../state/tables'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { SettingField } from './SettingField'

export function Push(): ReactNode {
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
