import type { Address } from 'viem'
import * as z from 'zod/mini'
import { failure, userRejected } from '../core/errors'
import { parseReply } from '../core/replies'
import { address, hex } from '../core/schemas'
import { callWallet, type Provider, type ProviderCall } from './provider'
import type { Signer } from './signer'

const whyBusy =
  'Clef also says this when it has waited 30 seconds for you, and an approval after that is lost. Reject the request there, and try again.'

/** Clef speaks `account_*`, asks its user about every call, and signs a transaction without sending it. */
export function clefSigner(endpoint: Provider): Signer {
  const ask = async <T>(schema: z.ZodMiniType<T>, call: ProviderCall): Promise<T> =>
    parseReply(schema, await callWallet(endpoint, call, whyBusy), "Clef's reply")
  const accounts = (): Promise<Address[]> => ask(z.array(address), { method: 'account_list' })
  return {
    isSilent: false,
    accounts,

    async connect(context) {
      const offered = await ask(z.array(address), { ...context, method: 'account_list' })
      if (offered.length === 0) throw userRejected()
      return offered
    },

    signTypedData: (account, typedData, context) =>
      ask(hex, { ...context, method: 'account_signTypedData', params: [account, typedData] }),

    signMessage: (account, bytes) =>
      ask(hex, { method: 'account_signData', params: ['text/plain', account, bytes] }),

    async signTransaction(transaction, context) {
      if (!transaction)
        throw failure('not-possible', 'Shards was interrupted, and nothing was sent. Try again.')
      const call = { ...context, method: 'account_signTransaction', params: [transaction] }
      return (await ask(z.object({ raw: hex }), call)).raw
    },
  }
}
