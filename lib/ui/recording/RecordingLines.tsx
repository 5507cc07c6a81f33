import type { ReactNode } from 'react'
import { progressOf, type Recording, warningsOf } from '../../domain/recordings'
import { Button } from '../kit/Button'
import { Notice } from '../kit/Notice'
import { go, routes } from '../shell/routes'
import { useRows } from '../state/tables'
import { useAction } from '../state/useAction'
import { command, perform } from '../state/worker'

function RecordingLine({ recording }: { recording: Recording }): ReactNode {
  const { id: origin, review, steps } = recording
  const stopping = useAction()
  const stop = (): Promise<void> =>
    stopping.run(async () => {
      const request = await command('stopRecording', { origin })
      if (request) go(routes.request(request))
    })
  const { host } = new URL(origin)
  return (
    <aside className="alarm-line" aria-label={`Recording of ${host}`}>
      <Notice tone={review ? 'info' : 'warn'}>
        <div className="stack">
          <div className="row wrap spread">
            <p className="grow break">
              <strong>
                {review
                  ? `The recording of ${host} is not proposed yet.`
                  : `Recording: ${host} sees a rehearsal.`}
              </strong>{' '}
              {progressOf(recording)}
            </p>
            <div className="row wrap">
              <Button busy={stopping.busy} onClick={stop}>
                {review ? 'Review' : steps.length > 0 ? 'Stop and review' : 'Stop'}
              </Button>
              {review && <Button onClick={() => perform('resumeRecording', { origin })}>Resume</Button>}
              {review && (
                <Button onClick={() => perform('discardRecording', { origin })}>Discard the steps</Button>
              )}
            </div>
          </div>
          {[...(review ? [] : warningsOf(recording)), stopping.error].map(
            (warning) =>
              warning && (
                <p key={warning} className="break">
                  {warning}
                </p>
              ),
          )}
        </div>
      </Notice>
    </aside>
  )
}

/** Stands on every screen until a recording is proposed or discarded, but for the review of its own batch. */
export function RecordingLines({ route }: { route?: string }): ReactNode {
  return useRows('recordings')
    .filter(({ review }) => !review || routes.request(review) !== route)
    .map((recording) => <RecordingLine key={recording.id} recording={recording} />)
}
