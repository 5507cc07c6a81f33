import type { Address } from 'viem'
import * as z from 'zod/mini'
import { address, uint } from '../core/schemas'
import { type SafeVersion, safeVersions } from './versions'

/** Names a Safe: an account on one chain. */
export type SafeRef = { chainId: number; safe: Address }

/** All that a Safe's hashes depend on. */
export type SafeDomain = SafeRef & { safeVersion: SafeVersion }

export const safeIdOf = ({ chainId, safe }: SafeRef): string => `${chainId}:${safe}`

export const chainIdIn = (safeId: string): number => Number.parseInt(safeId, 10)

/** What the node says of a Safe, all at one block. */
export const safeStateSchema = z.object({
  version: z.enum(safeVersions),
  singleton: address,
  owners: z.array(address),
  threshold: z.int(),
  nonce: uint,
  modules: z.array(address),
  /** `modules` is only the start of a longer list. */
  hasMoreModules: z.optional(z.boolean()),
  guard: z.optional(address),
  moduleGuard: z.optional(address),
  fallbackHandler: z.optional(address),
  balance: uint,
  /** Safe's libraries whose code on this chain has the published hash. */
  libraries: z.array(address),
  block: uint,
})

export type SafeState = z.infer<typeof safeStateSchema>
