// What the page that speaks to a device tells the worker.
import { concatHex, type Hex, recoverAddress } from 'viem'
import { failure } from '../../core/errors'
import { type DeviceCall, digestOfAsk, isUnanswered } from '../../domain/devices'
import type { Edit } from '../../domain/tables'
import type { Engine } from '../engine'

type OfCall = { call: string }

const changeCall = (
  { store }: Engine,
  { call }: OfCall,
  change: (row: DeviceCall) => DeviceCall | undefined,
): Promise<unknown> =>
  store.deviceCalls.change('device', (row) => (isUnanswered(row) && row.call === call ? change(row) : row))

/** One page at a time speaks to the device. Only the user's own word takes a call from a page that has it. */
export const takeDeviceCall = async (
  engine: Engine,
  input: OfCall & { page: string; isByUser?: boolean },
): Promise<void> =>
  void (await changeCall(engine, input, (row) =>
    row.page && !input.isByUser ? row : { ...row, page: input.page },
  ))

export const cancelDeviceCall = async (engine: Engine, input: OfCall): Promise<void> =>
  void (await changeCall(engine, input, () => undefined))

/** Each maker writes `v` in its own way, and some cut it short. So it is left out, and found by recovering. */
async function complete({ ask, signer, name }: DeviceCall, given: Hex): Promise<Hex> {
  const hash = digestOfAsk(ask)
  for (const v of ['0x1b', '0x1c'] as const) {
    const signature = concatHex([given.slice(0, 130) as Hex, v])
    if ((await recoverAddress({ hash, signature }).catch(() => undefined)) === signer.account)
      return signature
  }
  throw failure(
    'wallet-mismatch',
    `This is not the signature of ${signer.account} for this request, so it was not kept. Check that it comes from the right ${name}.`,
  )
}

/** A signature that does not fit leaves the call open, for another try. */
export async function answerDeviceCall(engine: Engine, input: OfCall & { signature: Hex }): Promise<void> {
  const row = engine.store.deviceCalls.get('device')
  if (row?.call !== input.call) throw failure('not-possible', 'Shards no longer waits for this signature.')
  const signature = await complete(row, input.signature)
  await changeCall(engine, input, (current) => ({ ...current, signature }))
}

/** At a worker's start. A call that no stored step leads to has nobody left to hear its answer. */
export function dropUnheardCall({ deviceCalls, activities, limitPayments }: Edit): void {
  const call = deviceCalls.get('device')?.call
  const isHeard =
    activities.all().some(({ callId, state }) => callId === call && state.step === 'waiting') ||
    limitPayments.all().some(({ state }) => state.step === 'sending' && state.call === call)
  if (call && !isHeard) deviceCalls.remove('device')
}
