import type { Hex } from 'viem'
import * as z from 'zod/mini'
import { failure, invalid } from '../../core/errors'
import { asText } from '../../core/json'
import { parse, readInteger } from '../../core/schemas'
import { shorten } from '../../core/text'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { lacksValidator } from '../../node/safeValidator'
import { hasValidator } from '../../safe/contractOwners'
import { hashesOf } from '../../safe/hashes'
import { type Message, signOnChain } from '../../safe/messages'
import { carryOn } from '../diagnostics/log'
import { copiedIdOf, type Engine, nodeOf } from '../engine'
import { type Asking, askUser } from '../requests/askUser'
import { editSite, siteOf } from './sites'

export type SignedMessage = { messageHash: Hex; signature: string } | { transaction: string }

function assertOwnChain(message: Message, served: number): void {
  const named = 'typedData' in message ? message.typedData.domain.chainId : undefined
  if (named === undefined) return
  const chainId = readInteger(typeof named === 'string' ? named.replace(/^eip155:/, '') : named)
  if (chainId !== BigInt(served))
    throw invalid(
      `The typed data is for chain ${chainId ?? shorten(asText(named), 60)}, but the Safe is on chain ${served}.`,
    )
}

/** Spares the owners a signature that nobody could check. What cannot be foreseen is caught when they have signed. */
async function assertCanSign(engine: Engine, { chainId, safe, state }: AddedSafe): Promise<void> {
  const handler = state.fallbackHandler
  const probe = async (): Promise<boolean | undefined> =>
    handler && !(await lacksValidator(nodeOf(engine, chainId), safe, handler))
  const canSign =
    hasValidator(state, 'hash') ??
    (await probe().catch(carryOn(engine, 'checking a fallback handler', 'node-unreachable', 'rate-limited')))
  if (canSign === false)
    throw failure(
      'unsupported',
      "This Safe cannot sign messages: it has no fallback handler that lets others check its signatures. Set one, or upgrade, in the Safe's settings.",
    )
}

/** Asks the owners to sign for the Safe. `reply` says how long to wait when the site wants it done on the chain. */
export async function signMessage(
  engine: Engine,
  asking: Asking,
  safe: AddedSafe,
  message: Message,
  reply: 'id' | 'outcome',
): Promise<SignedMessage> {
  assertOwnChain(message, copiedIdOf(engine, safe.chainId))
  await assertCanSign(engine, safe)
  if (siteOf(engine, asking.asker.origin).signOnChain)
    return {
      transaction: String(
        await askUser(engine, asking, {
          kind: 'transaction',
          safe: safe.id,
          calls: [signOnChain(message, safe.state.libraries)],
          signs: message,
          reply,
        }),
      ),
    }
  const signature = String(
    await askUser(engine, asking, { kind: 'message', safe: safe.id, message, reply: 'outcome' }),
  )
  return {
    messageHash: hashesOf({ ...domainOf(safe), payload: { kind: 'message', message } }).hash,
    signature,
  }
}

/** `safe_setSettings` */
export async function setSafeSettings(
  engine: Engine,
  origin: string,
  input: unknown,
): Promise<{ offChainSigning: boolean }> {
  const { offChainSigning } = parse(z.object({ offChainSigning: z.optional(z.boolean()) }), input, 'Settings')
  if (offChainSigning !== undefined) await editSite(engine, { origin, signOnChain: !offChainSigning })
  return { offChainSigning: !siteOf(engine, origin).signOnChain }
}
