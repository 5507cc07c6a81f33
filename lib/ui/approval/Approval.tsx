import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { isPending } from '../../domain/proposals'
import { isAnswered, needsWindow, proposalOfRequest } from '../../domain/requests'
import { ConnectButton } from '../connect/ConnectButton'
import { Button } from '../kit/Button'
import { Logo } from '../kit/Logo'
import { Boundary } from '../shell/Boundary'
import { useStoredRow } from '../state/stored'
import { useRow, useRows } from '../state/tables'
import { launch, perform } from '../state/worker'
import { AlarmLine } from '../watchdog/AlarmLine'
import { RequestView } from './RequestView'

/** One window for all sites' requests, oldest first. It stays with a request after its first signature, for the next owner. */
export function Approval(): ReactNode {
  const open = useRows('requests')
    .filter(needsWindow)
    .sort((a, b) => a.createdAt - b.createdAt)
  const [shownId, setShownId] = useState(open[0]?.id)
  const shown = useRow('requests', shownId)
  const proposal = useStoredRow('proposals', shown && proposalOfRequest(shown)).row
  const activity = useRow('activities', proposal?.id)
  const others = open.filter(({ id }) => id !== shownId)
  const nextId = others[0]?.id

  // One site's flood must not take another's payment with it.
  const origin = shown && needsWindow(shown) ? shown.asker.origin : undefined
  const crowding = others.some(({ asker }) => asker.origin !== origin) ? origin : undefined

  const moveOn = (): void => (nextId ? setShownId(nextId) : launch('closeApproval'))
  const hasNothingToShow =
    !shown ||
    (!needsWindow(shown) && !proposal) ||
    (isAnswered(shown) &&
      proposal?.payload.kind === 'message' &&
      shown.ask.kind === 'message' &&
      shown.ask.reply === 'outcome')
  const isOver = hasNothingToShow || Boolean(nextId && proposal && !isPending(proposal))
  useEffect(() => void (isOver && moveOn()), [isOver, nextId])

  // A new request must not wait unseen behind one that the user has finished with.
  const onArrival = useEffectEvent(
    (id: string) =>
      shown && !needsWindow(shown) && (!activity || activity.state.step === 'failed') && setShownId(id),
  )
  useEffect(() => void (nextId && onArrival(nextId)), [nextId])

  return (
    <div className="window">
      <header className="bar">
        <Logo />
        <span className="grow small muted">{others.length > 0 && `${others.length} more waiting`}</span>
        {others.length > 0 && (
          <Button kind="quiet" onClick={() => perform('rejectOpenRequests', { origin: crowding })}>
            {crowding ? 'Reject all from this site' : 'Reject all'}
          </Button>
        )}
        <ConnectButton />
      </header>
      <main key={shownId}>
        <AlarmLine />
        <Boundary>
          {shown && !hasNothingToShow && (
            <RequestView
              request={shown}
              done={<Button onClick={moveOn}>{nextId ? 'Next request' : 'Close'}</Button>}
            />
          )}
        </Boundary>
      </main>
    </div>
  )
}
