import type { Address } from 'viem'
import type { HistoryQuery } from '../../backends/backend'
import { fieldsOf } from '../../backends/fields'
import { getApps, getChains, getCurrencies, getDetails, getSafeNotes } from '../../backends/gateway/lookUps'
import { readCallOf } from '../../backends/gateway/replies'
import { usesGateway, usesServer } from '../../core/chains'
import { day, minute, second } from '../../core/constants'
import { failure, messageOf } from '../../core/errors'
import { toJson } from '../../core/json'
import type { BackendKind, Balances, Sourced } from '../../protocol/backend'
import { chainOf, enabledChains, safeOf, type Wallet } from '../wallet'
import { askServers, gatewayOf, localOf } from './backendsOf'
import { withNodeFigures } from './nodeFigures'

type Told<T> = { data: T; source: BackendKind }

type Definition<Input, T> = {
  freshFor: number
  load(wallet: Wallet, input: Input): Promise<Told<T>>
  /** The node's answer, for when no server is chosen, or none answers and nothing is cached. */
  fallBack?(wallet: Wallet, input: Input): Promise<T> | undefined
  /** Corrects an answer, whoever gave it. The correction is never cached. */
  refine?(wallet: Wallet, input: Input, answer: Sourced<T>): Promise<T>
}

const define = <Input, T>(definition: Definition<Input, T>): Definition<Input, T> => definition
const fromGateway = async <T>(asking: Promise<T>): Promise<Told<T>> => ({
  data: await asking,
  source: 'gateway',
})

function anyGateway(wallet: Wallet): ReturnType<typeof gatewayOf> {
  const chain = enabledChains(wallet).find(usesGateway)
  if (!chain) throw failure('no-backend', 'No network uses the gateway.')
  return gatewayOf(wallet, chain.id)
}

type OfSafe = { safe: string }

const definitions = {
  balances: define({
    freshFor: 30 * second,
    load(wallet, input: OfSafe & { currency: string; showSpam: boolean }) {
      const safe = safeOf(wallet, input.safe)
      return askServers(wallet, safe.chainId, (backend) => backend.balances?.(safe, input))
    },
    fallBack: (wallet, input) =>
      localOf(wallet, safeOf(wallet, input.safe).chainId).balances?.(safeOf(wallet, input.safe), input),
    refine: (wallet, input, answer: Sourced<Balances>) =>
      withNodeFigures(wallet, safeOf(wallet, input.safe), answer),
  }),
  collectibles: define({
    freshFor: minute,
    load(wallet, input: OfSafe & { cursor?: string; showSpam: boolean }) {
      const safe = safeOf(wallet, input.safe)
      return askServers(wallet, safe.chainId, (backend) => backend.collectibles?.(safe, input))
    },
  }),
  history: define({
    freshFor: 30 * second,
    // A cursor means something only to the backend that gave it, which `source` names.
    load(wallet, input: OfSafe & HistoryQuery & { source?: BackendKind }) {
      const safe = safeOf(wallet, input.safe)
      return askServers(wallet, safe.chainId, (backend) =>
        (input.source ?? backend.kind) === backend.kind ? backend.history(safe, input) : undefined,
      )
    },
    fallBack(wallet, input) {
      const safe = safeOf(wallet, input.safe)
      return (input.source ?? 'local') === 'local'
        ? wallet.lock(`scan ${safe.id}`, () => localOf(wallet, safe.chainId).history(safe, input))
        : undefined
    },
  }),
  details: define({
    freshFor: minute,
    load: (wallet, { safe, id }: OfSafe & { id: string }) =>
      fromGateway(
        getDetails(gatewayOf(wallet, safeOf(wallet, safe).chainId), id).then((reply) =>
          fieldsOf({ ...Object(reply), txInfo: null }),
        ),
      ),
  }),
  call: define({
    freshFor: day,
    load: (wallet, { safe, id }: OfSafe & { id: string }) =>
      fromGateway(getDetails(gatewayOf(wallet, safeOf(wallet, safe).chainId), id).then(readCallOf)),
  }),
  safeNotes: define({
    freshFor: minute,
    load: (wallet, { safe }: OfSafe) =>
      fromGateway(getSafeNotes(gatewayOf(wallet, safeOf(wallet, safe).chainId), safeOf(wallet, safe).safe)),
  }),
  ownedSafes: define({
    freshFor: 10 * minute,
    load: (wallet, { chainId, owner }: { chainId: number; owner: Address }) =>
      askServers(wallet, chainId, (backend) => backend.safesOf?.(owner)),
  }),
  apps: define({
    freshFor: 60 * minute,
    load: (wallet, { chainId }: { chainId: number }) => fromGateway(getApps(gatewayOf(wallet, chainId))),
  }),
  currencies: define({
    freshFor: day,
    load: (wallet, _: object) => fromGateway(getCurrencies(anyGateway(wallet))),
  }),
  gatewayChains: define({
    freshFor: 60 * minute,
    load: (wallet, _: { url: string }) => fromGateway(getChains(anyGateway(wallet))),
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

export const outdateQueries = (wallet: Wallet, safe?: string): void =>
  wallet.cache.invalidate(safe ? ['query', safe] : ['query'])

function hasServer(wallet: Wallet, { input }: Query): boolean {
  const chainId =
    'safe' in input
      ? safeOf(wallet, String(input.safe)).chainId
      : 'chainId' in input
        ? Number(input.chainId)
        : undefined
  return chainId === undefined || usesServer(chainOf(wallet, chainId))
}

/** What the cache holds, at once. */
export async function peekQuery<Name extends QueryName>(
  wallet: Wallet,
  query: Query<Name>,
): Promise<Sourced<QueryData<Name>> | undefined> {
  const cached = hasServer(wallet, query)
    ? await wallet.cache.peek<Told<QueryData<Name>>>(keyOf(query))
    : undefined
  return cached && { ...cached.data, updatedAt: cached.updatedAt }
}

/** A server's answer; failing that the cached one, with the reason; failing that the node's. */
async function answerOf<Name extends QueryName>(
  wallet: Wallet,
  query: Query<Name>,
): Promise<Sourced<QueryData<Name>>> {
  const { freshFor, load, fallBack } = definitions[query.name] as Definition<unknown, QueryData<Name>>
  try {
    if (!hasServer(wallet, query))
      throw failure(
        'no-backend',
        'No backend is in use for this network, and the node alone cannot tell this.',
      )
    const { data, updatedAt } = await wallet.cache.fetch(keyOf(query), freshFor, () =>
      load(wallet, query.input),
    )
    return { ...data, updatedAt }
  } catch (error) {
    const cached = await peekQuery(wallet, query)
    if (cached) return { ...cached, problem: messageOf(error) }
    const own = fallBack?.(wallet, query.input)
    if (!own) throw error
    return { data: await own, source: 'local', updatedAt: Date.now() }
  }
}

export async function runQuery<Name extends QueryName>(
  wallet: Wallet,
  query: Query<Name>,
): Promise<Sourced<QueryData<Name>>> {
  const { refine } = definitions[query.name] as Definition<unknown, QueryData<Name>>
  const answer = await answerOf(wallet, query)
  return refine ? { ...answer, data: await refine(wallet, query.input, answer) } : answer
}
