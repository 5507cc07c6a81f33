import type { Hex } from 'viem'
import * as z from 'zod/mini'
import { CodedError, codes, invalid } from '../../core/errors'
import { parse } from '../../core/schemas'
import { type AddedSafe, domainOf } from '../../protocol/safes'
import { hashesOf } from '../../safe/hashes'
import { type Message, signOnChain } from '../../safe/messages'
import { isAtLeast } from '../../safe/versions'
import { type Asking, askUser } from '../requests/askUser'
import type { Wallet } from '../wallet'
import { editSite, siteOf } from './sites'

export type SignedMessage = { messageHash: Hex; signature: string } | { transaction: string }

/** Asks the owners to sign for the Safe. `reply` says how long to wait when the site wants it done on the chain. */
export async function signMessage(
  wallet: Wallet,
  asking: Asking,
  safe: AddedSafe,
  message: Message,
  reply: 'id' | 'outcome',
): Promise<SignedMessage> {
  const chainId = 'typedData' in message ? message.typedData.domain.chainId : undefined
  if (chainId !== undefined && chainId !== safe.chainId)
    throw invalid(`The typed data is for chain ${chainId}, but the Safe is on chain ${safe.chainId}.`)
  if (!safe.state.fallbackHandler || !isAtLeast(safe.state.version, '1.3.0'))
    throw new CodedError(
      codes.unsupportedMethod,
      "This Safe cannot sign messages: it has no fallback handler that lets others check its signatures. Set one, or upgrade, in the Safe's settings.",
    )
  if (siteOf(wallet, asking.asker.origin).signOnChain)
    return {
      transaction: String(
        await askUser(wallet, asking, {
          kind: 'transaction',
          safe: safe.id,
          calls: [signOnChain(message, safe.state.libraries)],
          signs: message,
          reply,
        }),
      ),
    }
  const signature = String(
    await askUser(wallet, asking, { kind: 'message', safe: safe.id, message, reply: 'outcome' }),
  )
  return {
    messageHash: hashesOf({ ...domainOf(safe), payload: { kind: 'message', message } }).hash,
    signature,
  }
}

/** `safe_setSettings` */
export async function setSafeSettings(
  wallet: Wallet,
  origin: string,
  input: unknown,
): Promise<{ offChainSigning: boolean }> {
  const { offChainSigning } = parse(z.object({ offChainSigning: z.optional(z.boolean()) }), input, 'Settings')
  if (offChainSigning !== undefined) await editSite(wallet, { origin, signOnChain: !offChainSigning })
  return { offChainSigning: !siteOf(wallet, origin).signOnChain }
}
