// What each command takes. The type checker holds every schema to its use case's parameter.
import * as z from 'zod/mini'
import { lookUp } from '../core/json'
import { address, chainId, hex, parse, uint } from '../core/schemas'
import { savedAppSchema } from '../domain/apps'
import { archivedTables } from '../domain/archive'
import { nftSchema } from '../domain/backend'
import { draftSchema, planSchema } from '../domain/plans'
import { removalSchema } from '../domain/removals'
import { signerRefSchema as signer } from '../domain/requests'
import { parseChain, settingsSchema } from '../domain/settings'
import { walletIds } from '../domain/signers'
import { siteSchema } from '../domain/sites'
import { payloadSchema } from '../safe/hashes'
import { methodSchema } from '../safe/methods'
import { memoSchema } from '../safe/payouts'
import { tokenFactsSchema } from '../safe/tokens'
import { callSchema } from '../safe/transactions'
import { safeVersions } from '../safe/versions'
import { querySchema } from '../wallet/backends/queries'
import { textSettings } from '../wallet/settings/changeSetting'
import { bookInputs } from './bookCommands'
import type { Commands } from './commands'
import { limitInputs } from './limitCommands'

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

const text = z.string()
const maybeText = z.optional(text)
const flag = z.optional(z.boolean())
const addresses = z.array(address)
const calls = z.array(callSchema)
const ids = z.array(text)
const table = z.enum(archivedTables)
const safeVersion = z.enum(safeVersions)

const nothing = z.unknown()
const byId = z.object({ id: text })
const ofSafe = z.object({ safe: text })
const ofConnection = z.object({ connection: text })
const pasted = z.object({ text })
const safeRef = z.object({ chainId, safe: address })
const onChain = z.object({ chainId, address })
const signable = z.extend(safeRef, { safeVersion, payload: payloadSchema })
const methods = z.optional(z.array(methodSchema))
const heldAs = z.optional(hex)
const accepted = z.optional(z.array(z.object({ proposal: text, code: text, subject: maybeText })))

export const commandInputs: { [Name in keyof Commands]: z.ZodMiniType<InputOf<Commands[Name]>> } = {
  ...bookInputs,
  ...limitInputs,
  addApp: z.object({ url: text, withoutManifest: flag }),
  addNft: z.object({ safe: text, nft: nftSchema }),
  addSafe: z.extend(safeRef, { name: maybeText }),
  approveRequest: z.object({ id: text, safe: maybeText }),
  askParent: z.object({ id: text, parent: text, how: z.enum(['sign', 'approve']) }),
  bringWalletForward: nothing,
  cancelActivity: byId,
  cancelExchange: z.object({ about: text }),
  cancelPairing: nothing,
  changeBatch: z.object({ draft: draftSchema, seen: calls }),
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
  discardProposal: byId,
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
  executeProposals: z.object({ ids, signer, accepted }),
  exportBackup: nothing,
  exportDiagnostics: z.object({ version: text, browser: text }),
  exportLibrary: nothing,
  exportUnreadable: nothing,
  findAllowances: z.object({ safe: text, from: z.optional(uint) }),
  findMetaMask: nothing,
  findNameContest: z.object({ chainId, text }),
  findObjections: z.object({ ids }),
  findRow: z.object({ table, id: z.union([text, z.number()]) }),
  handleAppMessage: z.object({ id: text, origin: text, safe: text, method: text, params: text }),
  importLibrary: pasted,
  importNames: z.object({ text, keepsNames: flag }),
  listRows: z.object({ table, group: maybeText, limit: z.optional(z.int()) }),
  locateSafe: pasted,
  lookForSafe: safeRef,
  lookUpAbi: onChain,
  lookUpEns: z.object({ address }),
  openApp: z.object({ tabId: z.int(), url: text, safe: text }),
  openApproval: z.object({ focus: z.boolean() }),
  openShared: z.extend(pasted, { onlyIfClean: z.optional(z.boolean()) }),
  peekQuery: querySchema,
  planCreation: z.object({
    owners: addresses,
    threshold: z.number(),
    chainIds: z.array(chainId),
    salt: uint,
  }),
  prepareSignIn: ofConnection,
  propose: z.object({
    request: text,
    signable,
    accepted,
    action: z.union([
      z.object({ kind: z.enum(['sign', 'execute']), signer }),
      z.object({ kind: z.literal('keep') }),
    ]),
  }),
  readBalance: onChain,
  readDraftFacts: z.object({ request: text }),
  readHeadline: z.object({
    about: z.union([text, z.object({ signable, methods, heldAs })]),
    depth: z.enum(['stored', 'words', 'gate']),
  }),
  readHolding: z.object({ safe: text, token: address }),
  readNames: z.object({ chainId, addresses }),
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
  removeContact: onChain,
  removeDraft: byId,
  removeFromLibrary: z.object({ table: z.enum(['abis', 'descriptors']), id: text }),
  removePlan: byId,
  removeRoster: byId,
  removeSafe: byId,
  reopenProposal: byId,
  reorderBasket: z.object({ ids }),
  requestTransaction: z.object({
    safe: text,
    calls,
    nonce: z.optional(uint),
    methods,
    memos: z.optional(z.array(memoSchema)),
    replaces: maybeText,
  }),
  resetChain: z.object({ id: chainId }),
  resolveRecipient: z.object({ chainId, text, alsoOn: z.optional(z.array(chainId)) }),
  previewRestore: pasted,
  restoreBackup: pasted,
  reviewSignable: z.object({
    signable,
    request: maybeText,
    heldAs,
    depth: z.enum(['stored', 'words', 'checks']),
  }),
  reviewStep: z.object({ id: text, index: z.int(), isCheckedUnpaid: flag }),
  runQuery: querySchema,
  saveAbi: z.extend(onChain, { text }),
  saveApp: z.intersection(z.pick(savedAppSchema, { id: true, name: true }), someOf(savedAppSchema.shape)),
  // A form sends this as it was typed, so the error names the form.
  saveChain: z.transform(parseChain),
  saveContacts: z.object({ entries: z.array(z.object({ chainId, address, name: text })) }),
  saveDraft: draftSchema,
  saveRoster: z.object({ safe: text, name: text, sheet: text, replaces: flag }),
  saveSettings: someOf(settingsSchema.shape),
  setAside: z.object({ id: text, calls: z.optional(calls) }),
  shareSignatures: z.object({ id: text, release: flag }),
  signIn: ofConnection,
  signProposal: z.object({ id: text, signer, accepted }),
  switchNetwork: z.object({ connection: text, chainId }),
  syncQueue: z.object({ id: text, isPolling: flag }),
  syncSafe: byId,
  undoRemoval: removalSchema,
  unregisterPush: z.object({ safe: text, wholeDevice: flag }),
  watchToken: z.object({ safe: text, token: address, connection: maybeText }),
}
