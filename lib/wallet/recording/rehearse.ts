import type { Hex } from 'viem'
import { failure, messageOf } from '../../core/errors'
import type { Recording } from '../../domain/recordings'
import type { Ask, Asker } from '../../domain/requests'
import type { Engine } from '../engine'
import { activeRecording } from './activeRecording'
import { recordStep } from './recordStep'

type Signing = Extract<Ask, { kind: 'transaction' | 'message' }>

async function take(engine: Engine, recording: Recording, request: string, ask: Signing): Promise<Hex> {
  if (ask.safe !== recording.safe)
    throw failure(
      'not-possible',
      'A batch is for one Safe on one network, and the site has moved to another.',
    )
  if (ask.kind === 'message' || ask.signs)
    throw failure(
      'unsupported',
      'A signature cannot join a batch, because the site needs it before the owners have signed. Choose an approval by transaction if the site offers one, or sign before you record.',
    )
  return recordStep(engine, recording.id, request, ask.calls)
}

/** Answers what a recorded site asks the owners for. Nothing means that the request is an ordinary one. */
export function rehearse(
  engine: Engine,
  { id, asker }: { id: string; asker: Asker },
  ask: Ask,
): Promise<Hex> | undefined {
  const { recordings, requests } = engine.store
  // A page sends a call again if the worker died over it, and must get the same kind of answer.
  const known = recordings.get(asker.origin)?.steps.find(({ request }) => request === id)
  if (known) return Promise.resolve(known.hash)
  const recording = activeRecording(engine, asker.origin)
  if (!recording || requests.get(id) || (ask.kind !== 'transaction' && ask.kind !== 'message'))
    return undefined
  return take(engine, recording, id, ask).catch(async (error: unknown) => {
    await recordings.patch(recording.id, {
      refusal: `The site's last request was not recorded. ${messageOf(error)}`,
    })
    throw error
  })
}
