import { type ReactNode, useState } from 'react'
import { Button } from '../kit/Button'
import { Notice } from '../kit/Notice'
import { useRow } from '../state/tables'

/** A hosted app keeps what it last read, so it must not look real once its recording is stopped in another tab. */
export function RehearsalOver({ origin, onReload }: { origin: string; onReload(): void }): ReactNode {
  const recording = useRow('recordings', origin)
  const isRunning = recording !== undefined && !recording.review
  const [hasSeenSteps, setSeenSteps] = useState(false)
  if (isRunning && recording.steps.length > 0 && !hasSeenSteps) setSeenSteps(true)
  if (isRunning || !hasSeenSteps) return null
  return (
    <Notice tone="warn">
      <div className="row spread">
        The rehearsal is over. What this app shows may not have happened.
        <Button onClick={onReload}>Reload the app</Button>
      </div>
    </Notice>
  )
}
