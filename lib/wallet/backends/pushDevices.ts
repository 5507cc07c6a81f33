import { registerDevice, unregisterDevice } from '../../backends/gateway/devices'
import { invalid } from '../../core/errors'
import { saveSettings } from '../settings/saveSettings'
import { withWallet } from '../signers/readySigner'
import { safeOf, settingsOf, type Wallet } from '../wallet'
import { gatewayOf } from './backendsOf'

/** For a gateway whose push service the user has a token for. */
export async function registerPush(wallet: Wallet, input: { safe: string }): Promise<void> {
  const { chainId, safe, state } = safeOf(wallet, input.safe)
  const { pushToken: token, deviceId: uuid = crypto.randomUUID() } = settingsOf(wallet)
  if (!token) throw invalid('Set a push token first.')
  await saveSettings(wallet, { deviceId: uuid })
  await registerDevice(gatewayOf(wallet, chainId), { uuid, token, chainId, safe }, (hash) => {
    for (const { id: connection, accounts } of wallet.store.connections.all())
      for (const account of accounts)
        if (state.owners.includes(account))
          return withWallet(wallet, { connection }, ({ signer, wait }) =>
            wait('signature', () => signer.signMessage(account, hash)),
          )
    throw invalid("This gateway wants an owner's signature. Connect an owner's wallet.")
  })
}

export async function unregisterPush(
  wallet: Wallet,
  input: { safe: string; wholeDevice?: boolean },
): Promise<void> {
  const { chainId, safe } = safeOf(wallet, input.safe)
  const { deviceId } = settingsOf(wallet)
  if (!deviceId) throw invalid('This browser was never registered.')
  await unregisterDevice(gatewayOf(wallet, chainId), deviceId, input.wholeDevice ? undefined : safe)
}
