import { registerDevice, unregisterDevice } from '../../backends/gateway/devices'
import { invalid } from '../../core/errors'
import { type Engine, safeOf, settingsOf } from '../engine'
import { saveSettings } from '../settings/saveSettings'
import { withWallet } from '../signers/readySigner'
import { gatewayOf } from './backendsOf'

/** For a gateway whose push service the user has a token for. */
export async function registerPush(engine: Engine, input: { safe: string }): Promise<void> {
  const { chainId, safe, state } = safeOf(engine, input.safe)
  const { pushToken: token, deviceId: uuid = crypto.randomUUID() } = settingsOf(engine)
  if (!token) throw invalid('Set a push token first.')
  await saveSettings(engine, { deviceId: uuid })
  await registerDevice(gatewayOf(engine, chainId), { uuid, token, chainId, safe }, (hash) => {
    for (const { id: connection, accounts } of engine.store.connections.all())
      for (const account of accounts)
        if (state.owners.includes(account))
          return withWallet(engine, { connection }, ({ signer, wait }) =>
            wait('signature', () => signer.signMessage(account, hash)),
          )
    throw invalid("This gateway wants an owner's signature. Connect an owner's wallet.")
  })
}

export async function unregisterPush(
  engine: Engine,
  input: { safe: string; wholeDevice?: boolean },
): Promise<void> {
  const { chainId, safe } = safeOf(engine, input.safe)
  const { deviceId } = settingsOf(engine)
  if (!deviceId) throw invalid('This browser was never registered.')
  await unregisterDevice(gatewayOf(engine, chainId), deviceId, input.wholeDevice ? undefined : safe)
}
