// Every call to a wallet that the user sets off is part of an exchange. Screens show it as a wait that can be cancelled,
// and the worker stays awake and keeps the signer page in view for as long as it lasts.
import { userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import type { Exchange, Transport } from '../../domain/signers'
import { eip1193Signer } from '../../signers/eip1193'
import { lostContact, type Signer } from '../../signers/signer'
import { walletConnectSigner } from '../../signers/walletConnectSigner'
import { deviceSigner } from '../devices/deviceSigner'
import type { Engine } from '../engine'

export type Dialogue = {
  /** Makes one call, and says meanwhile what is awaited. It throws once the user has cancelled. */
  wait<T>(awaiting: NonNullable<Exchange['awaiting']>, call: () => Promise<T>): Promise<T>
  /** For an exchange that learns on the way which wallet it is with. */
  meet(wallet: Pick<Exchange, 'name' | 'via'>): Promise<unknown>
}

export function signerAt(engine: Engine, transport: Transport): Signer {
  if (transport.kind === 'device') return deviceSigner(engine, transport)
  const given = engine.signerOf(transport)
  if ('signTypedData' in given) return given
  return transport.kind === 'walletconnect'
    ? walletConnectSigner(given)
    : eip1193Signer(given, { isSilent: transport.kind !== 'tab' })
}

const cancellationOf = (cancelled: Exchange | undefined): Error =>
  cancelled?.awaiting === 'transaction' && cancelled.via !== 'device'
    ? lostContact(
        `You stopped waiting, but ${cancelled.name} can still send this. Reject it there if you do not want it.`,
      )
    : userRejected()

/** Cancelling ends the wait at once. `work` runs on, since the wallet may yet answer that it has sent something. */
export async function exchange<T>(
  { store }: Engine,
  fields: Pick<Exchange, 'about' | 'name' | 'via'>,
  work: (dialogue: Dialogue) => Promise<T>,
): Promise<T> {
  const { exchanges } = store
  const id = randomId()
  await exchanges.put({ ...fields, id })
  const dialogue: Dialogue = {
    async wait(awaiting, call) {
      if (!(await exchanges.patch(id, { awaiting }))) throw userRejected()
      return call().finally(() => exchanges.patch(id, { awaiting: undefined }))
    },
    meet: (met) => exchanges.patch(id, met),
  }
  let unsubscribe = (): void => {}
  const cancelled = new Promise<never>((_, reject) => {
    unsubscribe = store.subscribe((change) => {
      if (change.table !== 'exchanges' || change.id !== id || change.row) return
      reject(cancellationOf(change.previous))
      // A device sends nothing by itself, so with its call the work ends too.
      if (change.previous?.via === 'device' && change.previous.awaiting)
        void store.deviceCalls.remove('device')
    })
  })
  try {
    return await Promise.race([work(dialogue), cancelled])
  } finally {
    unsubscribe()
    await exchanges.remove(id)
  }
}

export async function cancelExchange({ store }: Engine, { about }: { about: string }): Promise<void> {
  for (const { id } of store.exchanges.all().filter((each) => each.about === about))
    await store.exchanges.remove(id)
}
