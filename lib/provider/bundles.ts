// EIP-5792

import { numberToHex } from 'viem'
import * as z from 'zod/mini'
import { sameAddress } from '../core/addresses'
import { codes, failure, invalid } from '../core/errors'
import { asRecord, asText } from '../core/json'
import { limits } from '../core/limits'
import { chainId, orElse, parse } from '../core/schemas'
import { texts } from '../core/texts'
import type { AddedSafe } from '../domain/safes'
import { copiedIdOf } from '../wallet/engine'
import { answerOf, askUser, tooManyCalls } from '../wallet/requests/askUser'
import { bundleKey } from './bundleStatus'
import { type Context, connectedSafe, type Handlers, isSentAgain } from './context'
import { dappCallSchema, toCall } from './transactions'

const capabilities = orElse(z.record(z.string(), z.unknown()), {})

const bundleSchema = z.extend(z.pick(dappCallSchema, { from: true, chainId: true }), {
  version: z.optional(z.unknown()),
  atomicRequired: z.optional(z.unknown()),
  id: orElse(z.string().check(z.maxLength(8194)), undefined),
  calls: z.array(z.extend(dappCallSchema, { capabilities })),
  capabilities,
})

type Bundle = z.infer<typeof bundleSchema> & { chainId: number }

function readBundle(input: unknown): Bundle {
  const { calls } = asRecord(input)
  if (Array.isArray(calls) && calls.length > limits.calls) throw tooManyCalls()
  const bundle = parse(bundleSchema, input, 'Calls')
  // Some clients of version 1.0 name the chain on each call alone.
  const chain = bundle.chainId ?? bundle.calls.find((call) => call.chainId)?.chainId
  if (!chain) throw invalid('Calls: chainId must be a valid chain id.')
  return { ...bundle, chainId: chain }
}

function assertOwn({ safe }: AddedSafe, account: unknown): void {
  if (account != null && !sameAddress(asText(account), safe))
    throw failure('unauthorized', texts.addressInvalid)
}

function assertServed({ engine }: Context, safe: AddedSafe, bundle: Bundle): void {
  const served = copiedIdOf(engine, safe.chainId)
  for (const [index, part] of [bundle, ...bundle.calls].entries()) {
    assertOwn(safe, part.from)
    if (part.chainId && part.chainId !== served)
      throw failure(
        'unsupported',
        `${index === 0 ? 'The calls are' : `Call ${index} is`} for chain ${part.chainId}, but the Safe is on chain ${served}.`,
        { code: codes.unsupportedChain },
      )
    const [required] =
      Object.entries(part.capabilities).find(([, value]) => asRecord(value).optional !== true) ?? []
    if (required)
      throw failure('unsupported', `The capability "${required.slice(0, 60)}" is not supported.`, {
        code: codes.unsupportedCapability,
      })
  }
}

async function propose(context: Context, safe: AddedSafe, bundle: Bundle): Promise<string | undefined> {
  const { engine, asker } = context
  assertServed(context, safe, bundle)
  if (bundle.id && (await engine.store.bundles.find(bundleKey(asker.origin, bundle.id))))
    throw failure('not-possible', 'This id has been used.', { code: codes.duplicateId })
  const calls = bundle.calls.map((each) => toCall(each, safe))
  return askUser(engine, context, { kind: 'transaction', safe: safe.id, calls, reply: 'id' })
}

/** Some clients still say "1.0" while they speak 2.0.0, which shows in the fields that it added. */
const isLegacy = ({ version, atomicRequired, id }: Bundle): boolean =>
  typeof version === 'string' && /^1(\.|$)/.test(version) && atomicRequired === undefined && id === undefined

export const bundleHandlers: Handlers = {
  wallet_getCapabilities(context, [account, wanted]) {
    const connected = connectedSafe(context)
    assertOwn(connected, account)
    const asked = context.engine.store.safes
      .all()
      .filter(({ safe }) => safe === connected.safe)
      .map((each) => copiedIdOf(context.engine, each.chainId))
      .filter((id) => !Array.isArray(wanted) || wanted.some((each) => chainId.safeParse(each).data === id))
    // `atomicBatch` is version 1.0's name.
    const offered = { atomic: { status: 'supported' }, atomicBatch: { supported: true } }
    return Object.fromEntries(asked.map((id) => [numberToHex(id), offered]))
  },

  async wallet_sendCalls(context, [input]) {
    const { engine, asker } = context
    const safe = isSentAgain(context) ? undefined : connectedSafe(context)
    const bundle = readBundle(input)
    const hash = String(await (safe ? propose(context, safe, bundle) : answerOf(engine, context.id)))
    const id = bundle.id || hash
    const own = (safe ?? context.site()).chainId
    await engine.store.bundles.put({
      id: bundleKey(asker.origin, id, isLegacy(bundle)),
      chainId: copiedIdOf(engine, own) === bundle.chainId ? own : bundle.chainId,
      hash,
    })
    return isLegacy(bundle) ? id : { id }
  },
}
