import { type Hex, parseSignature, parseTransaction, serializeTransaction } from 'viem'
import { failure, userRejected } from '../../core/errors'
import { randomId } from '../../core/ids'
import { type DeviceAccount, type DeviceAsk, type DeviceCall, isUnanswered } from '../../domain/devices'
import { connectionIdOf } from '../../domain/signers'
import { type CallContext, interrupted, type Signer } from '../../signers/signer'
import type { Engine } from '../engine'
import { serializeUnsigned } from '../signers/chainTransactions'

type Answered = DeviceCall & { signature: Hex }

/** A call that is taken away has been cancelled. */
const answerTo = ({ store }: Engine, call: string): Promise<Answered> =>
  new Promise((resolve, reject) => {
    const unsubscribe = store.subscribe(look)
    function look(): void {
      const row = store.deviceCalls.get('device')
      if (row?.call === call && !row.signature) return
      unsubscribe()
      if (row?.call === call && row.signature) resolve({ ...row, signature: row.signature })
      else reject(userRejected())
    }
    look()
  })

/** The worker's side of a device. An answer stays stored until the next call, so a worker that dies with it finds it again. */
export function deviceSigner(engine: Engine, signer: DeviceAccount): Signer {
  const { connections, deviceCalls } = engine.store

  async function askFor(
    ask: DeviceAsk | undefined,
    { id: call = randomId(), resume }: CallContext,
  ): Promise<Answered> {
    const name = connections.get(connectionIdOf({ ...signer, kind: 'device' }))?.name ?? 'device'
    await deviceCalls.change('device', (current) => {
      if (resume && current?.call === call) return current
      if (resume || !ask) throw interrupted()
      if (isUnanswered(current))
        throw failure(
          'wallet-busy',
          `${current.name} is being asked for something else. Finish or cancel that first.`,
        )
      return { id: 'device', call, name, signer, ask }
    })
    return answerTo(engine, call)
  }

  const accounts = async (): Promise<Hex[]> => [signer.account]
  return {
    isSilent: false,
    accounts,
    connect: accounts,
    signTypedData: async (_, typedData, context) =>
      (await askFor({ kind: 'typed-data', typedData }, context)).signature,
    signMessage: async (_, bytes) => (await askFor({ kind: 'message', bytes }, {})).signature,

    // It is put together from the very bytes that were asked for, so the device can change none of them.
    async signTransaction(transaction, context) {
      const asked =
        transaction && ({ kind: 'transaction', unsigned: serializeUnsigned(transaction) } as const)
      const { ask, signature } = await askFor(asked, context)
      if (ask.kind !== 'transaction') throw interrupted()
      return serializeTransaction(parseTransaction(ask.unsigned), parseSignature(signature))
    },
  }
}
