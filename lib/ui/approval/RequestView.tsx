import type { ReactNode } from 'react'
import type { Request } from '../../domain/requests'
import { Button } from '../kit/Button'
import { useArmed } from '../kit/useArmed'
import { useRow } from '../state/tables'
import { perform } from '../state/worker'
import { Consent } from './Consent'
import { SigningRequest } from './SigningRequest'

export function RequestView({ request, done }: { request: Request; done?: ReactNode }): ReactNode {
  const { id, ask, state, asker } = request
  const safe = useRow('safes', 'safe' in ask ? ask.safe : undefined)
  const isArmed = useArmed(id)
  const reject = (
    <Button disabled={!isArmed} onClick={() => perform('rejectRequests', { ids: [id] })}>
      {asker.via === 'shards' ? 'Discard' : 'Reject'}
    </Button>
  )
  if (ask.kind !== 'transaction' && ask.kind !== 'message')
    return <Consent request={request} reject={reject} />
  return (
    safe && (
      <SigningRequest
        key={id}
        request={{ ...request, ask }}
        safe={safe}
        leave={state.step === 'review' ? reject : done}
      />
    )
  )
}
