import { type Hex, keccak256, size, stringToHex } from 'viem'
import { addressInWord } from '../../core/addresses'
import { second } from '../../core/constants'
import { failure, invalid } from '../../core/errors'
import { randomId } from '../../core/ids'
import { limits } from '../../core/limits'
import { count } from '../../core/text'
import { texts } from '../../core/texts'
import { answer } from '../../domain/follow'
import { callsOf, type RecordedStep, type Recording } from '../../domain/recordings'
import { getBlock, getTransactionCount } from '../../node/chain'
import { logsOfReplay, replay } from '../../node/replay'
import { looksLikeBridging } from '../../safe/bridges'
import { decodeCall } from '../../safe/decode'
import { isOwnDeployment } from '../../safe/newContracts'
import { explainRevert } from '../../safe/revert'
import { batch, type Call } from '../../safe/transactions'
import { type Engine, nodeOf, safeOf } from '../engine'
import { activeRecording } from './activeRecording'

/** A site that waits for a receipt and then reads again has done so by now. */
const timeToRead = 8 * second

function assertRoom(calls: readonly Call[]): void {
  const bytes = calls.reduce((sum, { data }) => sum + size(data), 0)
  if (calls.length > limits.recordedCalls || bytes > limits.recordedBytes)
    throw failure(
      'over-limit',
      `A recording holds at most ${count(limits.recordedCalls, 'call')} and ${count(limits.recordedBytes, 'byte')} of data.`,
    )
}

async function tryStep(
  engine: Engine,
  recording: Recording,
  request: string,
  calls: Call[],
): Promise<RecordedStep> {
  const { chainId, safe, state } = safeOf(engine, recording.safe)
  const earlier = callsOf(recording.steps)
  const last = calls.at(-1)
  if (!last) throw invalid(texts.noTransactions)
  assertRoom([...earlier, ...calls])
  // It throws if the chain lacks the library that the batch will need.
  batch([...earlier, ...calls], state.libraries)
  const before = [...earlier, ...calls.slice(0, -1)]
  const node = nodeOf(engine, chainId)
  const [block, outcome, logs] = await Promise.all([
    getBlock(node),
    replay(node, safe, before, { kind: 'safe-calls', about: last }),
    logsOfReplay(node, safe, earlier, calls),
  ])
  const reason = outcome.failure?.reason ?? (outcome.succeeded ? undefined : outcome.answer)
  if (reason) {
    const isEarlier = outcome.failure !== undefined && outcome.failure.index < earlier.length
    throw failure(
      'would-fail',
      `${isEarlier ? 'An earlier step' : 'It'} would fail: ${explainRevert(reason)}.`,
      { data: reason },
    )
  }
  const deploys = (call: Call): boolean => isOwnDeployment(decodeCall(call, safe, state.libraries))
  const deployment = deploys(last) && {
    deployed: addressInWord(outcome.answer),
    creationNonce: (await getTransactionCount(node, safe)) + BigInt(before.filter(deploys).length),
  }
  return {
    request,
    hash: keccak256(stringToHex(randomId())),
    calls,
    block: { number: block.number, hash: block.hash },
    gasUsed: outcome.gasUsed,
    logs,
    ...deployment,
    isBridging: calls.some(looksLikeBridging),
  }
}

/** Tries the calls on top of what is recorded, keeps them if they work, and gives the hash that stands for them. */
export const recordStep = (engine: Engine, origin: string, request: string, calls: Call[]): Promise<Hex> =>
  engine.locks.recording(origin, async () => {
    const { store, clock } = engine
    const known = store.recordings.get(origin)?.steps.find((step) => step.request === request)
    if (known) return known.hash
    const recording = activeRecording(engine, origin)
    if (!recording) throw failure('not-possible', 'The recording has been stopped.')
    const step = await tryStep(engine, recording, request, calls)
    await store.commit((edit) => {
      if (!edit.recordings.get(origin)) throw failure('not-possible', 'The recording has been stopped.')
      // A step that began as a request must not be both in the batch and signed by itself.
      const { step: waits = 'review' } = edit.requests.get(request)?.state ?? {}
      if (waits !== 'review') throw failure('not-possible', 'This request is no longer waiting for review.')
      edit.recordings.patch(origin, { steps: [...recording.steps, step], refusal: undefined })
      answer(edit, request, { result: step.hash }, clock.now())
    })
    clock.after(
      timeToRead,
      () =>
        void store.recordings.patch(origin, ({ sight }) =>
          sight === 'unknown' ? { sight: 'unseen' } : undefined,
        ),
    )
    return step.hash
  })
