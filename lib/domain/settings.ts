import * as z from 'zod/mini'
import type { Chain } from '../core/chains'
import { defaultCurrency } from '../core/constants'
import { chainId, nodeUrl, orElse, parseForm, socketUrl, webUrl } from '../core/schemas'

const optionalUrl = z.union([z.literal(''), webUrl], 'must be empty or an http or https URL')

const defaults = {
  theme: 'system',
  currency: defaultCurrency,
  nodeKey: '',
  defaultWallet: false,
  signerPage: 'https://example.com/',
  metaMaskId: '',
  projectId: '',
  relayUrl: 'wss://relay.walletconnect.org',
  signIn: 'off',
  signInUrl: '',
  recent: [] as string[],
  gatewayUrl: 'https://safe-client.safe.global',
  serviceKey: '',
  pushToken: '',
  abiUrl: '',
} as const

export const settingsSchema = z.object({
  id: z.literal('settings'),
  currentSafe: z.optional(z.string()),
  theme: orElse(z.enum(['system', 'light', 'dark']), defaults.theme),
  currency: orElse(z.string().check(z.regex(/^[a-z]{2,8}$/, 'must be a currency code')), defaults.currency),
  nodeKey: orElse(z.string(), defaults.nodeKey),
  /** Take `window.ethereum` even from another wallet. */
  defaultWallet: orElse(z.boolean(), defaults.defaultWallet),
  signerPage: orElse(webUrl, defaults.signerPage),
  /** Empty means the ids under which the stores publish MetaMask. */
  metaMaskId: orElse(z.string(), defaults.metaMaskId),
  projectId: orElse(z.string(), defaults.projectId),
  relayUrl: orElse(socketUrl, defaults.relayUrl),
  signIn: orElse(z.enum(['off', 'local', 'http']), defaults.signIn),
  signInUrl: orElse(optionalUrl, defaults.signInUrl),
  recent: orElse(z.array(z.string()), defaults.recent),
  gatewayUrl: orElse(webUrl, defaults.gatewayUrl),
  serviceKey: orElse(z.string(), defaults.serviceKey),
  pushToken: orElse(z.string(), defaults.pushToken),
  deviceId: z.optional(z.string()),
  /** A Sourcify server to ask for verified ABIs. Off when empty: it learns which contracts are reviewed. */
  abiUrl: orElse(optionalUrl, defaults.abiUrl),
})

export type Settings = z.infer<typeof settingsSchema>

export const defaultSettings: Settings = { id: 'settings', ...defaults }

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
