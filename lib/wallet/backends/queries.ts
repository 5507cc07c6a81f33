import type { Address } from 'viem'
import type { HistoryQuery } from '../../backends/backend'
import { fieldsOf } from '../../backends/fields'
import { getApps, getChains, getCurrencies, getDetails, getSafeNotes } from '../../backends/gateway/lookUps'
import { readCallOf } from '../../backends/gateway/replies'
import { usesGateway, usesServer } from '../../core/chains'
import { day, minute, second } from '../../core/constants'
import { failure, messageOf } from '../../core/errors'
import { toJson } from '../../core/json'
import type { BackendKind, Balances, Sourced } from '../../domain/backend'
import { chainOf, type Engine, enabledChains, safeOf } from '../engine'
import { askServers, gatewayOf, localOf } from './backendsOf'
import { withNodeFigures } from './nodeFigures'

type Told<T> = { data: T; source: BackendKind }

type Definition<Input, T> = {
  freshFor: number
  load(engine: Engine, input: Input): Promise<Told<T>>
  /** The node's answer, for when no server is chosen, or none answers and nothing is cached. */
  fallBack?(engine: Engine, input: Input): Promise<T> | undefined
  /** Corrects an answer, whoever gave it. The correction is never cached. */
  refine?(engine: Engine, input: Input, answer: Sourced<T>): Promise<T>
}

const define = <Input, T>(definition: Definition<Input, T>): Definition<Input, T> => definition
const fromGateway = async <T>(asking: Promise<T>): Promise<Told<T>> => ({
  data: await asking,
  source: 'gateway',
})

function anyGateway(engine: Engine): ReturnType<typeof gatewayOf> {
  const chain = enabledChains(engine).find(usesGateway)
  if (!chain) throw failure('no-backend', 'No network uses the gateway.')
  return gatewayOf(engine, chain.id)
}

type OfSafe = { safe: string }

const definitions = {
  balances: define({
    freshFor: 30 * second,
    load(engine, input: OfSafe & { currency: string; showSpam: boolean }) {
      const safe = safeOf(engine, input.safe)
      return askServers(engine, safe.chainId, (backend) => backend.balances?.(safe, input))
    },
    fallBack: (engine, input) =>
      localOf(engine, safeOf(engine, input.safe).chainId).balances?.(safeOf(engine, input.safe), input),
    refine: (engine, input, answer: Sourced<Balances>) =>
      withNodeFigures(engine, safeOf(engine, input.safe), answer),
  }),
  collectibles: define({
    freshFor: minute,
    load(engine, input: OfSafe & { cursor?: string; showSpam: boolean }) {
      const safe = safeOf(engine, input.safe)
      return askServers(engine, safe.chainId, (backend) => backend.collectibles?.(safe, input))
    },
  }),
  history: define({
    freshFor: 30 * second,
    // A cursor means something only to the backend that gave it, which `source` names.
    load(engine, input: OfSafe & HistoryQuery & { source?: BackendKind }) {
      const safe = safeOf(engine, input.safe)
      return askServers(engine, safe.chainId, (backend) =>
        (input.source ?? backend.kind) === backend.kind ? backend.history(safe, input) : undefined,
      )
    },
    fallBack(engine, input) {
      const safe = safeOf(engine, input.safe)
      return (input.source ?? 'local') === 'local'
        ? engine.locks.historyScan(safe.id, () => localOf(engine, safe.chainId).history(safe, input))
        : undefined
    },
  }),
  details: define({
    freshFor: minute,
    load: (engine, { safe, id }: OfSafe & { id: string }) =>
      fromGateway(
        getDetails(gatewayOf(engine, safeOf(engine, safe).chainId), id).then((reply) =>
          fieldsOf({ ...Object(reply), txInfo: null }),
        ),
      ),
  }),
  call: define({
    freshFor: day,
    load: (engine, { safe, id }: OfSafe & { id: string }) =>
      fromGateway(getDetails(gatewayOf(engine, safeOf(engine, safe).chainId), id).then(readCallOf)),
  }),
  safeNotes: define({
    freshFor: minute,
    load: (engine, { safe }: OfSafe) =>
      fromGateway(getSafeNotes(gatewayOf(engine, safeOf(engine, safe).chainId), safeOf(engine, safe).safe)),
  }),
  ownedSafes: define({
    freshFor: 10 * minute,
    load: (engine, { chainId, owner }: { chainId: number; owner: Address }) =>
      askServers(engine, chainId, (backend) => backend.safesOf?.(owner)),
  }),
  apps: define({
    freshFor: 60 * minute,
    load: (engine, { chainId }: { chainId: number }) => fromGateway(getApps(gatewayOf(engine, chainId))),
  }),
  currencies: define({
    freshFor: day,
    load: (engine, _: object) => fromGateway(getCurrencies(anyGateway(engine))),
  }),
  gatewayChains: define({
    freshFor: 60 * minute,
    load: (engine, _: { url: string }) => fromGateway(getChains(anyGateway(engine))),
  }),
}

type Definitions = typeof definitions

export type QueryName = keyof Definitions
export type QueryInput<Name extends QueryName> = Parameters<Definitions[Name]['load']>[1]
export type QueryData<Name extends QueryName> = Awaited<ReturnType<Definitions[Name]['load']>>['data']
export type Query<Name extends QueryName = QueryName> = { name: Name; input: QueryInput<Name> }

/** A Safe's keys begin with its id, so that one execution outdates them all. */
const keyOf = ({ name, input }: Query): unknown[] => [
  'query',
  'safe' in input ? input.safe : '',
  name,
  toJson(input),
]

export const outdateQueries = (engine: Engine, safe?: string): void =>
  engine.cache.invalidate(safe ? ['query', safe] : ['query'])

function hasServer(engine: Engine, { input }: Query): boolean {
  const chainId =
    'safe' in input
      ? safeOf(engine, String(input.safe)).chainId
      : 'chainId' in input
        ? Number(input.chainId)
        : undefined
  return chainId === undefined || usesServer(chainOf(engine, chainId))
}

/** What the cache holds, at once. */
export async function peekQuery<Name extends QueryName>(
  engine: Engine,
  query: Query<Name>,
): Promise<Sourced<QueryData<Name>> | undefined> {
  const cached = hasServer(engine, query)
    ? await engine.cache.peek<Told<QueryData<Name>>>(keyOf(query))
    : undefined
  return cached && { ...cached.data, updatedAt: cached.updatedAt }
}

/** A server's answer; failing that the cached one, with the reason; failing that the node's. */
async function answerOf<Name extends QueryName>(
  engine: Engine,
  query: Query<Name>,
): Promise<Sourced<QueryData<Name>>> {
  const { freshFor, load, fallBack } = definitions[query.name] as Definition<unknown, QueryData<Name>>
  try {
    if (!hasServer(engine, query))
      throw failure(
        'no-backend',
        'No backend is in use for this network, and the node alone cannot tell this.',
      )
    const { data, updatedAt } = await engine.cache.fetch(keyOf(query), freshFor, () =>
      load(engine, query.input),
    )
    return { ...data, updatedAt }
  } catch (error) {
    const cached = await peekQuery(engine, query)
    if (cached) return { ...cached, problem: messageOf(error) }
    const own = fallBack?.(engine, query.input)
    if (!own) throw error
    return { data: await own, source: 'local', updatedAt: Date.now() }
  }
}

export async function runQuery<Name extends QueryName>(
  engine: Engine,
  query: Query<Name>,
): Promise<Sourced<QueryData<Name>>> {
  const { refine } = definitions[query.name] as Definition<unknown, QueryData<Name>>
  const answer = await answerOf(engine, query)
  return refine ? { ...answer, data: await refine(engine, query.input, answer) } : answer
}
