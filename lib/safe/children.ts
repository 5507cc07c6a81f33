// A Safe that owns another signs a hash in place of that Safe's proposal. This finds such hashes, and what gives them.
import { type Address, type Hex, toFunctionSelector } from 'viem'
import * as z from 'zod/mini'
import { address } from '../core/schemas'
import { type Action, decodeCall, flatten } from './decode'
import { readMessage } from './decodeMessage'
import { libraries } from './deployments'
import { hashesOf, payloadSchema } from './hashes'
import { messageSchema } from './messages'
import { methodSchema } from './methods'
import { typedDataHashes } from './typedData'

/** A child Safe's proposal as it travels with its parent's. The hash covers `safe` and `payload`, and nothing else. */
export const childSchema = z.object({
  safe: address,
  payload: payloadSchema,
  site: z.optional(z.string()),
  signs: z.optional(messageSchema),
  methods: z.optional(z.array(methodSchema)),
})

export type Child = z.infer<typeof childSchema>
export type Content = Pick<Child, 'safe' | 'payload'>

/** `owner` agrees to whatever proposal of `safe` gives `hash`. */
export type BareHash = { hash: Hex; safe: Address; owner: Address }

/** For one proposal, with those of its children's children. */
export const mostChildren = 20

const approveHash = /* @__PURE__ */ toFunctionSelector('approveHash(bytes32)').slice(2)

const approvalsIn = (action: Action): BareHash[] =>
  flatten(action).flatMap((each) =>
    each.kind === 'approve-hash' ? [{ hash: each.hash, safe: each.call.to, owner: each.account }] : [],
  )

/** A message that spells out a child's transaction has no bare hash of its own. */
export function bareHashesIn({ safe, payload }: Content): BareHash[] {
  const known = libraries.map((library) => library.address)
  if (payload.kind === 'transaction')
    // Every listed transaction passes here, and few are worth decoding.
    return payload.transaction.data.toLowerCase().includes(approveHash)
      ? approvalsIn(decodeCall(payload.transaction, safe, known))
      : []
  const { message } = payload
  if (!('typedData' in message)) return []
  const meaning = readMessage(message, known)
  if (meaning.kind === 'safe-transaction') return approvalsIn(meaning.action)
  return meaning.kind === 'safe-message'
    ? [{ hash: typedDataHashes(message.typedData).hash, safe: meaning.safe, owner: safe }]
    : []
}

/** A Safe hashes with the chain's id from 1.3.0 on and without it before, so its version need not be known. */
const hashesOfChild = (chainId: number, { safe, payload }: Content): Hex[] =>
  (['1.3.0', '1.2.0'] as const).map((safeVersion) => hashesOf({ chainId, safe, safeVersion, payload }).hash)

/** Gives the one of `children` that is behind a bare hash. Each is hashed once, since it may be megabytes long. */
export function childFinder<T extends Content>(
  chainId: number,
  children: readonly T[],
): (bare: BareHash) => T | undefined {
  const hashed = children.map((child) => ({ child, hashes: hashesOfChild(chainId, child) }))
  return ({ safe, hash }) =>
    hashed.find(({ child, hashes }) => child.safe === safe && hashes.includes(hash))?.child
}

/** Follows a proposal's bare hashes down through the children that `find` has for them. */
export async function traceChildren<T extends Content>(
  parent: Content,
  find: (bare: BareHash) => Promise<T | undefined> | T | undefined,
): Promise<(T & BareHash)[]> {
  const found: (T & BareHash)[] = []
  const asked = new Set<Hex>()
  const waiting = bareHashesIn(parent)
  // A child's own hashes join the list while it is gone through.
  for (const bare of waiting) {
    if (asked.has(bare.hash) || asked.size === mostChildren) continue
    asked.add(bare.hash)
    const child = await find(bare)
    if (child?.safe !== bare.safe) continue
    found.push({ ...child, ...bare })
    waiting.push(...bareHashesIn(child))
  }
  return found
}
