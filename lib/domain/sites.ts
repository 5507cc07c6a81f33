import * as z from 'zod/mini'
import { chainId, orElse } from '../core/schemas'

export const siteSchema = z.object({
  /** The origin. */
  id: z.string(),
  /** The id of the connected Safe. Without one the site sees no account. */
  safe: z.optional(z.string()),
  chainId,
  /** Answer `eth_sendTransaction` with the safeTxHash at the first signature. */
  replyEarly: orElse(z.boolean(), false),
  asMetaMask: orElse(z.boolean(), false),
  signOnChain: orElse(z.boolean(), false),
  addressBookSince: z.optional(z.number()),
})

export type Site = z.infer<typeof siteSchema>

/** A frame that has called the provider, and so is told of changes. */
export const listenerSchema = z.object({
  id: z.string(),
  tabId: z.int(),
  frameId: z.int(),
  origin: z.string(),
})

/** What a site's `wallet_sendCalls` id stands for. Its own id is the origin and that id. */
export const bundleSchema = z.object({ id: z.string(), chainId, hash: z.string() })
