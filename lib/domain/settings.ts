import * as z from 'zod/mini'
import type { Chain } from '../core/chains'
import { defaultCurrency } from '../core/constants'
import { chainId, nodeUrl, orElse, parseForm, socketUrl, webUrl } from '../core/schemas'

const optionalUrl = z.union([z.literal(''), webUrl], 'must be empty or an http or https URL')

export const settingsSchema = z.object({
  id: z.literal('settings'),
  currentSafe: z.optional(z.string()),
  theme: orElse(z.enum(['system', 'light', 'dark']), 'system'),
  currency: orElse(z.string().check(z.regex(/^[a-z]{2,8}$/, 'must be a currency code')), defaultCurrency),
  nodeKey: orElse(z.string(), ''),
  /** Take `window.ethereum` even from another wallet. */
  defaultWallet: orElse(z.boolean(), false),
  signerPage: orElse(webUrl, 'https://example.com/'),
  /** Empty means the ids under which the stores publish MetaMask. */
  metaMaskId: orElse(z.string(), ''),
  projectId: orElse(z.string(), ''),
  relayUrl: orElse(socketUrl, 'wss://relay.walletconnect.org'),
  signIn: orElse(z.enum(['off', 'local', 'http']), 'off'),
  signInUrl: orElse(optionalUrl, ''),
  recent: orElse(z.array(z.string()), [] as string[]),
  gatewayUrl: orElse(webUrl, 'https://safe-client.safe.global'),
  serviceKey: orElse(z.string(), ''),
  pushToken: orElse(z.string(), ''),
  deviceId: z.optional(z.string()),
  /** A Sourcify server to ask for verified ABIs. Off when empty: it learns which contracts are reviewed. */
  abiUrl: orElse(optionalUrl, ''),
})

export type Settings = z.infer<typeof settingsSchema>

export const defaultSettings: Settings = settingsSchema.parse({ id: 'settings' })

const word = z
  .string()
  .check(z.trim(), z.minLength(1, 'must not be empty'), z.maxLength(60, 'must be at most 60 characters'))

export const chainSchema: z.ZodMiniType<Chain> = z.object({
  id: chainId,
  name: word,
  shortName: word,
  currency: z.object({ name: word, symbol: word, decimals: z.int().check(z.gte(0), z.lte(36)) }),
  rpcUrls: z.array(nodeUrl).check(z.minLength(1, 'must have at least one URL')),
  keyedRpcUrl: z.optional(nodeUrl),
  explorerUrl: z.optional(webUrl),
  enabled: orElse(z.boolean(), true),
  backend: orElse(z.enum(['auto', 'gateway', 'service', 'none']), 'auto'),
  serviceUrl: z.optional(webUrl),
  rehearsal: z.optional(z.object({ copies: z.optional(chainId) })),
})

/** As the network's form shows them. */
export const chainLabels = {
  id: 'Chain id',
  name: 'Name',
  shortName: 'Address prefix',
  currency: 'Currency symbol',
  rpcUrls: 'Nodes',
  keyedRpcUrl: 'Node with a key',
  explorerUrl: 'Explorer',
  serviceUrl: 'Transaction Service',
} as const

export const parseChain = (input: unknown): Chain => parseForm(chainSchema, input, chainLabels)
