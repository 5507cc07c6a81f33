import { type CodedError, codes, failure, isKind, toErrorData, userRejected } from '../core/errors'
import { texts } from '../core/texts'
import type { CallContext } from './signer'

export type ProviderCall = CallContext & { method: string; params?: unknown }

/** A line to a wallet that speaks JSON-RPC. Each of the four transports is one. */
export type Provider = { request(call: ProviderCall): Promise<unknown> }

const walletConnectRejection = 5000

/** Gives a wallet's own error its kind. Wallets agree on few codes, so their texts count too. */
export function walletError(error: unknown): CodedError {
  const { code, message, data } = toErrorData(error)
  if (
    code === codes.rejected ||
    code === walletConnectRejection ||
    /user (rejected|denied|cancel)|request denied/i.test(message)
  )
    return userRejected()
  if (code === codes.alreadyPending || /already processing/i.test(message))
    return failure('wallet-busy', texts.alreadyPending, { cause: error })
  if (
    code === codes.methodNotFound ||
    code === codes.unsupportedMethod ||
    /method.*not (found|supported|available)/i.test(message)
  )
    return failure('unsupported', message, { code, cause: error })
  return failure(code === codes.disconnected ? 'lost-contact' : 'wallet-refused', message, { code, data })
}

/** Makes one call. `whyBusy` is for a wallet that says "already pending" for a reason of its own. */
export const callWallet = (provider: Provider, call: ProviderCall, whyBusy?: string): Promise<unknown> =>
  provider.request(call).catch((thrown: unknown) => {
    const error = isKind(thrown, 'unexpected') ? walletError(thrown) : thrown
    throw whyBusy && isKind(error, 'wallet-busy')
      ? failure('wallet-busy', `${texts.alreadyPending} ${whyBusy}`, { cause: error })
      : error
  })
