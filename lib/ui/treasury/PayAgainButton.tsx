import { Repeat } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Confirm } from '../kit/Confirm'
import { Failure } from '../kit/Notice'
import { go, routes } from '../shell/routes'
import { useAction } from '../state/useAction'
import { command, type InputOf } from '../state/worker'
import { reusedSheet } from './reusedSheet'
import { useSheet } from './useSheet'

type Props = { safe: AddedSafe; source: InputOf<'readPastPayout'>[0] }

export function PayAgainButton({ safe, source }: Props): ReactNode {
  const { held, hold, withdraw } = useSheet(safe.id)
  const [isAsking, setAsking] = useState(false)
  const action = useAction()
  async function open(): Promise<void> {
    const { sheet, warnings } = await command('readPastPayout', source)
    await withdraw()
    hold(reusedSheet(sheet, warnings))
    go(routes.safe(safe, 'payouts'))
  }
  return (
    <>
      <Button busy={action.busy} onClick={() => (held ? setAsking(true) : action.run(open))}>
        <Repeat aria-hidden /> Pay again
      </Button>
      <Failure error={action.error} />
      {isAsking && (
        <Confirm
          title="Replace the open sheet?"
          verb="Replace it"
          onConfirm={open}
          onClose={() => setAsking(false)}
        >
          <p>Another sheet is open under Payouts. Any fixes that you made there will be lost.</p>
        </Confirm>
      )}
    </>
  )
}
