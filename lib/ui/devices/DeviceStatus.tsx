import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import { pickDevice } from '../../devices/buses'
import type { Prompt } from '../../devices/device'
import { Button } from '../kit/Button'
import { Failure, Loading, Notice } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { type Fault, faultInWords, makerNames } from './faults'
import { PassphraseForm } from './PassphraseForm'
import { PinPad } from './PinPad'
import type { DeviceState } from './useDevice'

const promptsFor = (maker: string): Record<Prompt, string> => ({
  unlock: `Unlock your ${maker}…`,
  'open-app': `Let your ${maker} open its Ethereum app…`,
  'checks-offer': `Answer your ${maker}'s question about transaction checks. Shards does not use them…`,
  passphrase: `Type the passphrase on your ${maker}…`,
  confirm: `Check your ${maker}, and confirm there…`,
})

function FaultNotice({ fault, state: { kind, retry } }: { fault: Fault; state: DeviceState }): ReactNode {
  const picking = useAction()
  const [title, wayOut] = faultInWords(fault.name, kind)
  const needsPermission = fault.name === 'absent' || fault.name === 'permission-withdrawn'
  const pick = (): Promise<void> => picking.run(async () => (await pickDevice(kind)) && retry())
  return (
    <>
      <Notice tone={needsPermission ? 'warn' : 'bad'}>
        <strong>{title}</strong> {wayOut}
        {fault.detail && <p className="small break">{reveal(fault.detail)}</p>}
      </Notice>
      <Failure error={picking.error} />
      <div className="row wrap">
        <Button kind="primary" grow busy={picking.busy} onClick={needsPermission ? pick : retry}>
          {needsPermission ? `Allow your ${makerNames[kind]}` : 'Try again'}
        </Button>
        {fault.name === 'other-key' && (
          <Button grow onClick={pick}>
            Allow another {makerNames[kind]}
          </Button>
        )}
      </div>
    </>
  )
}

/** What a plugged-in device waits for, or why it failed and the way out. `otherwise` stands while it needs nobody. */
export function DeviceStatus({ state, otherwise }: { state: DeviceState; otherwise?: ReactNode }): ReactNode {
  const { kind, fault, question, prompt, session } = state
  if (fault) return <FaultNotice fault={fault} state={state} />
  if (question?.about === 'pin') return <PinPad onDone={question.answer} />
  if (question) return <PassphraseForm canTypeOnDevice={question.canTypeOnDevice} onDone={question.answer} />
  if (prompt) return <Loading>{promptsFor(makerNames[kind])[prompt]}</Loading>
  return session ? otherwise : <Loading>Looking for your {makerNames[kind]}…</Loading>
}
