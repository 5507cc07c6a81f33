import { registerDevice, unregisterDevice } from '../../backends/gateway/devices'
import { invalid } from '../../core/errors'
import { signBytes } from '../../signers/actions'
import { saveSettings } from '../settings/saveSettings'
import { safeOf, settingsOf, type Wallet } from '../wallet'
import { gatewayOf } from './backendsOf'

/** For a gateway whose push service the user has a token for. */
export async function registerPush(wallet: Wallet, input: { safe: string }): Promise<void> {
  const { chainId, safe, state } = safeOf(wallet, input.safe)
  const { pushToken: token, deviceId: uuid = crypto.randomUUID() } = settingsOf(wallet)
  if (!token) throw invalid('Set a push token first.')
  await saveSettings(wallet, { deviceId: uuid })
  await registerDevice(gatewayOf(wallet, chainId), { uuid, token, chainId, safe }, (hash) => {
    for (const { transport, accounts } of wallet.store.connections.all())
      for (const account of accounts)
        if (state.owners.includes(account)) return signBytes(wallet.signerOf(transport), account, hash)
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
