// The user's side of a recording.

import { failure, invalid, isKind, messageOf } from '../../core/errors'
import { randomId } from '../../core/ids'
import { areAskedCalls } from '../../domain/drafting'
import { isBeingSigned, reject } from '../../domain/follow'
import { callsOf } from '../../domain/recordings'
import { isAnswered } from '../../domain/requests'
import type { AddedSafe } from '../../domain/safes'
import type { Edit } from '../../domain/tables'
import { replay } from '../../node/replay'
import { type Call, call } from '../../safe/transactions'
import { isAtLeast } from '../../safe/versions'
import { type Engine, nodeOf, safeOf } from '../engine'
import { requestOwn } from '../requests/askUser'
import { recordStep } from './recordStep'

type OfSite = { origin: string }

async function assertCanRecord(engine: Engine, { chainId, safe, state }: AddedSafe): Promise<void> {
  if (!isAtLeast(state.version, '1.1.1'))
    throw failure('unsupported', 'A flow cannot be recorded for a Safe 1.0.0. Upgrade it in its settings.')
  await replay(nodeOf(engine, chainId), safe, [], { kind: 'balance', about: call(safe) }).catch(
    (cause: unknown) => {
      throw isKind(cause, 'node-refused', 'unsupported')
        ? failure(
            'unsupported',
            `Recording needs a node that takes state overrides. Choose another in the options. ${messageOf(cause)}`,
            { cause },
          )
        : cause
    },
  )
}

/** Its review goes first, or the same steps could be signed twice. */
function closeReview(edit: Edit, origin: string, now: number): void {
  const recording = edit.recordings.get(origin)
  if (!recording?.review) return
  if (isBeingSigned(edit, recording))
    throw failure('not-possible', 'These steps are being signed. Finish or cancel that first.')
  reject(edit, recording.review, now)
}

export const resumeRecording = ({ store, clock, locks }: Engine, { origin }: OfSite): Promise<void> =>
  locks.recording(origin, () =>
    store.commit((edit) => {
      closeReview(edit, origin, clock.now())
      edit.recordings.patch(origin, { review: undefined })
    }),
  )

export const discardRecording = ({ store, clock, locks }: Engine, { origin }: OfSite): Promise<void> =>
  locks.recording(origin, () =>
    store.commit((edit) => {
      closeReview(edit, origin, clock.now())
      edit.recordings.remove(origin)
    }),
  )

export async function startRecording(
  engine: Engine,
  { origin, safe }: OfSite & { safe: string },
): Promise<void> {
  await assertCanRecord(engine, safeOf(engine, safe))
  await engine.store.recordings.change(origin, (known) => {
    if (!known) return { id: origin, safe, steps: [], sight: 'unknown' }
    if (known.review || known.safe !== safe)
      throw failure(
        'not-possible',
        'This site has a recording already. Review, resume or discard that one first.',
      )
    return known
  })
}

/** Makes a site's waiting transaction the first step. `calls` may hold the user's own limit for an approval. */
export async function recordFromRequest(
  engine: Engine,
  { id, calls }: { id: string; calls?: Call[] },
): Promise<void> {
  const { store } = engine
  const request = store.requests.get(id)
  if (
    request?.state.step !== 'review' ||
    request.ask.kind !== 'transaction' ||
    request.ask.signs ||
    request.asker.via === 'shards'
  )
    throw failure('not-possible', 'This request is no longer waiting for review.')
  const {
    ask,
    asker: { origin },
  } = request
  if (calls && !areAskedCalls(safeOf(engine, ask.safe).safe, ask.calls, calls))
    throw invalid('These are not the calls that were asked for.')
  const isNew = !store.recordings.get(origin)
  await startRecording(engine, { origin, safe: ask.safe })
  await recordStep(engine, origin, id, calls ?? ask.calls).catch(async (error: unknown) => {
    if (isNew) await store.recordings.change(origin, (known) => (known?.steps.length ? known : undefined))
    throw error
  })
}

/** Ends the rehearsal, and gives the request that reviews its batch. One with no step just ends. */
export const stopRecording = (engine: Engine, { origin }: OfSite): Promise<string | undefined> =>
  engine.locks.recording(origin, async () => {
    const { recordings, requests } = engine.store
    const recording = recordings.get(origin)
    if (!recording?.steps.length) return void (await recordings.remove(origin))
    const open = requests.get(recording.review ?? '')
    if (open && !isAnswered(open)) return open.id
    // It is stopped before its review exists, so that no crash leaves a review beside a running recording.
    const review = randomId()
    await recordings.patch(origin, { review, refusal: undefined })
    const calls = callsOf(recording.steps)
    return requestOwn(
      engine,
      { kind: 'transaction', safe: recording.safe, reply: 'id', calls, recordedAt: origin },
      review,
    )
  })
