// What each command takes. The type checker holds every schema to its use case's parameter.
import * as z from 'zod/mini'
import { lookUp } from '../core/json'
import { address, bookId, chainId, hex, parse, uint } from '../core/schemas'
import { savedAppSchema } from '../domain/apps'
import { archivedTables } from '../domain/archive'
import { nftSchema } from '../domain/backend'
import { planSchema } from '../domain/plans'
import { removalSchema } from '../domain/removals'
import { signerRefSchema as signer } from '../domain/requests'
import { savedBatchSchema } from '../domain/savedBatches'
import { settingsSchema } from '../domain/settings'
import { walletIds } from '../domain/signers'
import { siteSchema } from '../domain/sites'
import { parameterSchema } from '../safe/foreignCalls'
import { tokenFactsSchema } from '../safe/tokens'
import { callSchema } from '../safe/transactions'
import { querySchema } from '../wallet/backends/queries'
import { textSettings } from '../wallet/settings/changeSetting'
import { bookInputs } from './bookCommands'
import type { Commands } from './commands'
import { deviceInputs } from './deviceCommands'
import {
  byId,
  calls,
  flag,
  ids,
  maybeText,
  methods,
  nothing,
  ofSafe,
  pasted,
  safeRef,
  safeVersion,
  signable,
  text,
} from './inputs'
import { inspectorInputs } from './inspectorCommands'
import { limitInputs } from './limitCommands'
import { linkInputs } from './linkCommands'
import { networkInputs } from './networkCommands'
import { proofInputs } from './proofCommands'
import { proposalInputs } from './proposalCommands'
import { recordingInputs } from './recordingCommands'
import { teamInputs } from './teamCommands'

type InputOf<Run> = Run extends (engine: never, input: infer Input) => unknown ? Input : never

/** Only the fields that are given. `z.partial` would fill in the defaults of the others, and so undo the user's choices. */
const someOf = <Shape extends Record<string, z.ZodMiniType>>(
  shape: Shape,
): z.ZodMiniType<{ [Name in keyof Shape]?: z.infer<Shape[Name]> }> =>
  z.pipe(
    z.record(z.string(), z.unknown()),
    z.transform((given) => {
      const known = Object.entries(given).flatMap(([name, value]) => {
        const schema = lookUp(shape, name)
        return schema ? [[name, parse(schema, value, name)]] : []
      })
      return Object.fromEntries(known)
    }),
  )

const addresses = z.array(address)
const table = z.enum(archivedTables)
const ofConnection = z.object({ connection: text })
const onChain = z.object({ chainId, address })

export const commandInputs: { [Name in keyof Commands]: z.ZodMiniType<InputOf<Commands[Name]>> } = {
  ...bookInputs,
  ...inspectorInputs,
  ...limitInputs,
  ...linkInputs,
  ...networkInputs,
  ...proofInputs,
  ...proposalInputs,
  ...deviceInputs,
  ...recordingInputs,
  ...teamInputs,
  addApp: z.object({ url: text, withoutManifest: flag }),
  addNft: z.object({ safe: text, nft: nftSchema }),
  addSafe: z.extend(safeRef, { name: maybeText }),
  approveRequest: z.object({ id: text, safe: maybeText }),
  bringWalletForward: nothing,
  cancelActivity: byId,
  cancelExchange: z.object({ about: text }),
  cancelPairing: nothing,
  changeBatch: z.object({ draft: savedBatchSchema, seen: calls }),
  changeSetting: z.object({ name: z.enum(textSettings), text }),
  checkWallet: ofConnection,
  chooseAccounts: ofConnection,
  clearTransactions: z.object({ chainId, from: address }),
  closeApp: z.object({ tabId: z.int() }),
  closeApproval: nothing,
  combineBasket: ofSafe,
  compareWithBatch: z.object({ signable, text, methods }),
  connectSite: z.object({ origin: text, safe: text }),
  connectWallet: z.object({ wallet: z.enum(walletIds), byPhone: flag, rdns: maybeText, url: maybeText }),
  createPlan: z.pick(planSchema, { title: true, steps: true }),
  deploySafe: z.object({
    name: maybeText,
    recipe: z.object({
      version: safeVersion,
      factory: address,
      singleton: address,
      initializer: hex,
      salt: uint,
    }),
    address,
    chainId,
    signer,
  }),
  describeTokens: z.object({ chainId, tokens: addresses }),
  disconnectSite: z.object({ origin: text }),
  disconnectWallet: ofConnection,
  dismissUnreadable: nothing,
  draftRequest: z.object({
    request: text,
    choices: z.object({
      nonce: maybeText,
      safeTxGas: maybeText,
      keepsGas: flag,
      limits: z.optional(z.record(text, text)),
    }),
    facts: z.optional(
      z.object({
        tokens: z.record(text, z.optional(tokenFactsSchema)),
        supplies: z.record(text, z.optional(z.bigint())),
        gas: z.optional(z.union([z.bigint(), text])),
      }),
    ),
  }),
  editSafe: z.object({ id: text, name: maybeText, notify: flag }),
  editSite: z.intersection(z.object({ origin: text }), someOf(z.omit(siteSchema, { id: true }).shape)),
  exportBackup: nothing,
  exportDiagnostics: z.object({ version: text, browser: text }),
  exportLibrary: nothing,
  exportUnreadable: nothing,
  findAllowances: z.object({ safe: text, from: z.optional(uint) }),
  findMetaMask: nothing,
  findNameContest: z.object({ chainId, text }),
  findRow: z.object({ table, id: z.union([text, z.number()]) }),
  handleAppMessage: z.object({ id: text, origin: text, safe: text, method: text, params: text }),
  importLibrary: pasted,
  importNames: z.object({ text, keepsNames: flag }),
  listRows: z.object({ table, group: maybeText, limit: z.optional(z.int()) }),
  locateSafe: pasted,
  lookForSafe: safeRef,
  lookUpAbi: onChain,
  readContract: z.object({ safe: text, to: address, data: hex, outputs: z.array(parameterSchema) }),
  lookUpEns: z.object({ address }),
  openApp: z.object({ tabId: z.int(), url: text, safe: text }),
  openApproval: z.object({ focus: z.boolean() }),
  peekQuery: querySchema,
  planCreation: z.object({
    owners: addresses,
    threshold: z.number(),
    chainIds: z.array(chainId),
    salt: uint,
  }),
  prepareSignIn: ofConnection,
  readBalance: onChain,
  readDraftFacts: z.object({ request: text }),
  readHolding: z.object({ safe: text, token: address }),
  readNames: z.object({ chainId: bookId, addresses }),
  readOpenPlans: nothing,
  readPastPayout: z.union([z.object({ safe: text, call: callSchema }), z.object({ plan: text })]),
  readPayoutFacts: z.object({
    safe: text,
    assets: z.array(z.object({ token: address, id: z.optional(uint) })),
    names: z.array(text),
    symbols: z.optional(z.array(text)),
  }),
  readPlan: byId,
  reclaimBatch: z.object({ id: text, request: text }),
  refreshWallets: nothing,
  registerPush: ofSafe,
  rejectOpenRequests: z.object({ origin: maybeText }),
  rejectRequests: z.object({ ids, evenIfSigned: flag }),
  releaseRequest: byId,
  removeApp: byId,
  removeContact: z.object({ chainId: bookId, address }),
  removeBatch: byId,
  removeFromLibrary: z.object({ table: z.enum(['abis', 'descriptors']), id: text }),
  removePlan: byId,
  removeRoster: byId,
  removeSafe: byId,
  reopenProposal: byId,
  reorderBasket: z.object({ ids }),
  resolveRecipient: z.object({ chainId, text, alsoOn: z.optional(z.array(chainId)) }),
  previewRestore: pasted,
  restoreBackup: pasted,
  reviewStep: z.object({ id: text, index: z.int(), isCheckedUnpaid: flag }),
  runQuery: querySchema,
  saveAbi: z.extend(onChain, { text }),
  saveApp: z.intersection(z.pick(savedAppSchema, { id: true, name: true }), someOf(savedAppSchema.shape)),
  saveContacts: z.object({ entries: z.array(z.object({ chainId: bookId, address, name: text })) }),
  saveBatch: savedBatchSchema,
  saveRoster: z.object({ safe: text, name: text, sheet: text, replaces: flag }),
  saveSettings: someOf(settingsSchema.shape),
  setAside: z.object({ id: text, calls: z.optional(calls), note: maybeText }),
  signIn: ofConnection,
  switchNetwork: z.object({ connection: text, chainId }),
  syncQueue: z.object({ id: text, isPolling: flag }),
  syncSafe: byId,
  undoRemoval: removalSchema,
  unregisterPush: z.object({ safe: text, wholeDevice: flag }),
  watchToken: z.object({ safe: text, token: address, connection: maybeText }),
}
