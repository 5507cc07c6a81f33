import type { Hex } from 'viem'
import { invalid } from '../../core/errors'
import { type Engine, safeOf, settingsOf } from '../engine'
import { saveSettings } from '../settings/saveSettings'
import { withWallet } from '../signers/readySigner'
import { askServers } from './backendsOf'

/** For a gateway whose push service the user has a token for. */
export async function registerPush(engine: Engine, input: { safe: string }): Promise<void> {
  const { chainId, safe, state } = safeOf(engine, input.safe)
  const { pushToken: token, deviceId: uuid = crypto.randomUUID() } = settingsOf(engine)
  if (!token) throw invalid('Set a push token first.')
  await saveSettings(engine, { deviceId: uuid })
  function signHash(hash: Hex): Promise<Hex> {
    for (const { id: connection, accounts } of engine.store.connections.all())
      for (const account of accounts)
        if (state.owners.includes(account))
          return withWallet(engine, { connection }, ({ signer, wait }) =>
            wait('signature', () => signer.signMessage(account, hash)),
          )
    throw invalid("This gateway wants an owner's signature. Connect an owner's wallet.")
  }
  await askServers(engine, chainId, (backend) =>
    backend.registerDevice?.({ uuid, token, chainId, safe }, signHash),
  )
}

export async function unregisterPush(
  engine: Engine,
  input: { safe: string; wholeDevice?: boolean },
): Promise<void> {
  const { chainId, safe } = safeOf(engine, input.safe)
  const { deviceId } = settingsOf(engine)
  if (!deviceId) throw invalid('This browser was never registered.')
  await askServers(engine, chainId, (backend) =>
    backend.unregisterDevice?.(deviceId, input.wholeDevice ? undefined : safe),
  )
}
