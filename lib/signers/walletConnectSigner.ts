import { messageOf } from '../core/errors'
import { eip1193Signer } from './eip1193'
import type { Provider } from './provider'
import type { Signer } from './signer'

/** A phone serves no reads of the chain and no account picker, and its session lasts until it is ended. */
export function walletConnectSigner(session: Provider): Signer & Provider {
  const { block: _block, chooseAccounts: _chooseAccounts, ...signer } = eip1193Signer(session)
  return {
    ...signer,
    async disconnect() {
      await session.request({ method: 'disconnect' }).catch((error) => {
        // The phone ended the session first.
        if (!/No matching key/i.test(messageOf(error))) throw error
      })
    },
  }
}
