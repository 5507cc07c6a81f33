import type { ReactNode } from 'react'
import type { KeyClaim } from '../../safe/keyProof'
import { safeIdOf } from '../../safe/state'
import { type SignerChoice, SignerPicker } from '../connect/SignerPicker'
import { CancelWait, WalletWait } from '../connect/WalletWait'
import { Button } from '../kit/Button'
import { Form } from '../kit/Field'
import { Failure } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'

type Props = { claim: KeyClaim; choice: SignerChoice; onProved(link: string): void }

export function SignProof({ claim, choice, onProved }: Props): ReactNode {
  const { chainId, safe, date } = claim
  const action = useAction()
  const about = `proof ${safeIdOf(claim)}`
  async function sign(): Promise<void> {
    if (choice.signer) onProved(await command('proveKey', { chainId, safe, date, signer: choice.signer }))
  }
  return (
    <Form onSubmit={() => action.busy || action.run(sign)}>
      <SignerPicker choice={choice} />
      <Failure error={action.error} />
      <WalletWait about={about} cancel={<CancelWait about={about} />} />
      <Button kind="primary" type="submit" busy={action.busy}>
        Sign the proof
      </Button>
    </Form>
  )
}
