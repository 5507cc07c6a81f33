import * as z from 'zod/mini'
import type { Backend } from '../../backends/backend'
import { usesGateway } from '../../core/chains'
import { day, minute, second } from '../../core/constants'
import { failure } from '../../core/errors'
import { address, chainId, uint } from '../../core/schemas'
import {
  appSchema,
  type BackendKind,
  backendKindSchema,
  balancesSchema,
  collectibleSchema,
  fieldsSchema,
  type HistoryEntry,
  historyEntrySchema,
  historyFilters,
  nftSchema,
  type Page,
  pageOf,
  type Sourced,
  safeNotesSchema,
  servedChainSchema,
} from '../../domain/backend'
import { toHearsay } from '../../domain/books/hearsay'
import { ledgerEntrySchema } from '../../domain/books/ledger'
import { delegateSchema } from '../../domain/delegates'
import type { AddedSafe } from '../../domain/safes'
import { callSchema } from '../../safe/transactions'
import { confirmPage, readNodeLedger, readRecentLedger } from '../books/readLedger'
import { type Engine, enabledChains, safeOf } from '../engine'
import { askServers, localOf } from './backendsOf'
import { confirmNftPage, readHeldNfts } from './confirmNfts'
import { withNodeFigures } from './nodeFigures'
import { readHeldAmounts } from './readHeldAmounts'
import { rememberTotal } from './rememberTotal'

export type Answered<T> = { data: T; source: BackendKind }

export type Definition<Input, T> = {
  input: z.ZodMiniType<Input>
  /** What a cached answer has to fit. */
  data: z.ZodMiniType<T>
  freshFor: number
  load(engine: Engine, input: Input): Promise<Answered<T>>
  /** The node's answer, for when no server is chosen, or none answers and nothing is cached. */
  fallBack?(engine: Engine, input: Input): Promise<T> | undefined
  /** Corrects an answer, whoever gave it. The correction is never cached. */
  refine?(engine: Engine, input: Input, answer: Sourced<T>): Promise<T>
}

const define = <Input, T>(definition: Definition<Input, T>): Definition<Input, T> => definition

/** A question that no server is asked, and whose answer is never cached. */
const fromNode = <Input, T>(
  input: z.ZodMiniType<Input>,
  data: z.ZodMiniType<T>,
  read: (engine: Engine, input: Input) => Promise<T>,
): Definition<Input, T> => ({
  input,
  data,
  freshFor: 0,
  load: () => Promise.reject(failure('no-backend', 'Only the node can tell this.')),
  fallBack: read,
})

function askAbout<T>(
  engine: Engine,
  input: { safe: string },
  ask: (backend: Backend, safe: AddedSafe) => Promise<T> | undefined,
): Promise<Answered<T>> {
  const safe = safeOf(engine, input.safe)
  return askServers(engine, safe.chainId, (backend) => ask(backend, safe))
}

/** For a question that is about no one chain. */
function anyChain(engine: Engine): number {
  const chain = enabledChains(engine).find(usesGateway)
  if (!chain) throw failure('no-backend', 'No network uses the gateway.')
  return chain.id
}

const safe = z.string()
const cursor = z.optional(z.string())
/** A cursor means something only to the backend that gave it. */
const source = z.optional(backendKindSchema)

const historyInput = z.object({
  safe,
  filter: z.enum(historyFilters),
  showSpam: z.optional(z.boolean()),
  cursor,
  source,
})

const listHistory = (
  engine: Engine,
  input: z.infer<typeof historyInput>,
): Promise<Answered<Page<HistoryEntry>>> =>
  askAbout(engine, input, (backend, added) =>
    (input.source ?? backend.kind) === backend.kind ? backend.history(added, input) : undefined,
  )

export const definitions = {
  balances: define({
    input: z.object({ safe, currency: z.string(), showSpam: z.boolean() }),
    data: balancesSchema,
    freshFor: 30 * second,
    load: (engine, input) => askAbout(engine, input, (backend, added) => backend.balances?.(added, input)),
    fallBack: (engine, input) =>
      localOf(engine, safeOf(engine, input.safe).chainId).balances?.(safeOf(engine, input.safe), input),
    async refine(engine, input, answer) {
      const balances = await withNodeFigures(engine, safeOf(engine, input.safe), answer)
      if (!input.showSpam) rememberTotal(engine, input, balances)
      return balances
    },
  }),
  collectibles: define({
    input: z.object({ safe, cursor, source, showSpam: z.boolean() }),
    data: pageOf(collectibleSchema),
    freshFor: minute,
    load: (engine, input) =>
      askAbout(engine, input, (backend, added) =>
        (input.source ?? backend.kind) === backend.kind ? backend.collectibles?.(added, input) : undefined,
      ),
    fallBack(engine, input) {
      const added = safeOf(engine, input.safe)
      return (input.source ?? 'local') === 'local'
        ? localOf(engine, added.chainId).collectibles?.(added, input)
        : undefined
    },
    refine: (engine, input, answer) => confirmNftPage(engine, input, answer),
  }),
  heldNfts: fromNode(z.object({ safe, nfts: z.array(nftSchema) }), z.array(collectibleSchema), readHeldNfts),
  heldAmounts: fromNode(
    z.object({ safe, assets: z.array(z.object({ token: address, id: z.optional(uint) })) }),
    z.record(z.string(), uint),
    readHeldAmounts,
  ),
  history: define({
    input: historyInput,
    data: pageOf(historyEntrySchema),
    freshFor: 30 * second,
    load: listHistory,
    fallBack(engine, input) {
      const added = safeOf(engine, input.safe)
      return (input.source ?? 'local') === 'local'
        ? engine.locks.historyScan(added.id, () => localOf(engine, added.chainId).history(added, input))
        : undefined
    },
  }),
  ledger: define({
    input: historyInput,
    data: pageOf(ledgerEntrySchema),
    freshFor: 30 * second,
    async load(engine, input) {
      const { data, source } = await listHistory(engine, input)
      return { data: { ...data, items: toHearsay(data.items) }, source }
    },
    fallBack: (engine, input) =>
      (input.source ?? 'local') === 'local' ? readNodeLedger(engine, input) : undefined,
    refine: (engine, input, answer) => confirmPage(engine, input, answer),
  }),
  recentLedger: fromNode(z.object({ safe, floor: uint }), z.array(ledgerEntrySchema), readRecentLedger),
  details: define({
    input: z.object({ safe, id: z.string() }),
    data: fieldsSchema,
    freshFor: minute,
    load: (engine, input) => askAbout(engine, input, (backend) => backend.fieldsOfEntry?.(input.id)),
  }),
  call: define({
    input: z.object({ safe, id: z.string() }),
    data: callSchema,
    freshFor: day,
    load: (engine, input) => askAbout(engine, input, (backend) => backend.callOfEntry?.(input.id)),
  }),
  safeNotes: define({
    input: z.object({ safe }),
    data: safeNotesSchema,
    freshFor: minute,
    load: (engine, input) => askAbout(engine, input, (backend, added) => backend.notesOn?.(added)),
  }),
  delegates: define({
    input: z.object({ safe }),
    data: z.array(delegateSchema),
    freshFor: minute,
    load: (engine, input) => askAbout(engine, input, (backend, added) => backend.delegates?.(added)),
  }),
  ownedSafes: define({
    input: z.object({ chainId, owner: address }),
    data: z.array(address),
    freshFor: 10 * minute,
    load: (engine, input) => askServers(engine, input.chainId, (backend) => backend.safesOf?.(input.owner)),
  }),
  apps: define({
    input: z.object({ chainId }),
    data: z.array(appSchema),
    freshFor: 60 * minute,
    load: (engine, input) => askServers(engine, input.chainId, (backend) => backend.apps?.()),
  }),
  currencies: define({
    input: z.object({}),
    data: z.array(z.string()),
    freshFor: day,
    load: (engine) => askServers(engine, anyChain(engine), (backend) => backend.currencies?.()),
  }),
  gatewayChains: define({
    input: z.object({ url: z.string() }),
    data: z.array(servedChainSchema),
    freshFor: 60 * minute,
    load: (engine) => askServers(engine, anyChain(engine), (backend) => backend.chains?.()),
  }),
}
