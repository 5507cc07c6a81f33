import * as z from 'zod/mini'
import { usesServer } from '../../core/chains'
import { failure, messageOf } from '../../core/errors'
import { toJson } from '../../core/json'
import { parse } from '../../core/schemas'
import { backendKindSchema, type Sourced } from '../../domain/backend'
import { chainOf, type Engine, safeOf } from '../engine'
import { type Answered, type Definition, definitions } from './queryDefinitions'

type Definitions = typeof definitions

export type QueryName = keyof Definitions
export type QueryInput<Name extends QueryName> = z.infer<Definitions[Name]['input']>
export type QueryData<Name extends QueryName> = z.infer<Definitions[Name]['data']>
export type Query<Name extends QueryName = QueryName> = { name: Name; input: QueryInput<Name> }

const definitionOf = <Name extends QueryName>({
  name,
}: Pick<Query<Name>, 'name'>): Definition<unknown, QueryData<Name>> =>
  definitions[name] as Definition<unknown, QueryData<Name>>

const cachedSchemaOf = <Name extends QueryName>(
  query: Query<Name>,
): z.ZodMiniType<Answered<QueryData<Name>>> =>
  z.object({ data: definitionOf(query).data, source: backendKindSchema }) as z.ZodMiniType<
    Answered<QueryData<Name>>
  >

export const querySchema: z.ZodMiniType<Query> = z.pipe(
  z.object({ name: z.enum(Object.keys(definitions) as QueryName[]), input: z.unknown() }),
  z.transform(({ name, input }) => ({
    name,
    input: parse<Query['input']>(definitions[name].input, input, name),
  })),
)

/** A Safe's keys begin with its id, so that one execution outdates them all. */
const keyOf = ({ name, input }: Query): unknown[] => [
  'query',
  'safe' in input ? input.safe : '',
  name,
  toJson(input),
]

export const outdateQueries = (engine: Engine, safe?: string): void =>
  engine.cache.invalidate(safe ? ['query', safe] : ['query'])

export const outdateQuery = (engine: Engine, query: Query): void => engine.cache.invalidate(keyOf(query))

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
    ? await engine.cache.peek(keyOf(query), cachedSchemaOf(query))
    : undefined
  return cached && { ...cached.data, updatedAt: cached.updatedAt }
}

/** A server's answer; failing that the cached one, with the reason; failing that the node's. */
async function answerOf<Name extends QueryName>(
  engine: Engine,
  query: Query<Name>,
): Promise<Sourced<QueryData<Name>>> {
  const { freshFor, load, fallBack } = definitionOf(query)
  try {
    if (!hasServer(engine, query))
      throw failure(
        'no-backend',
        'No server is in use for this network, and the node alone cannot tell this.',
      )
    const { data, updatedAt } = await engine.cache.fetch(
      keyOf(query),
      freshFor,
      () => load(engine, query.input),
      cachedSchemaOf(query),
    )
    return { ...data, updatedAt }
  } catch (error) {
    const cached = await peekQuery(engine, query)
    if (cached) return { ...cached, problem: messageOf(error) }
    const own = fallBack?.(engine, query.input)
    if (!own) throw error
    return { data: await own, source: 'local', updatedAt: engine.clock.now() }
  }
}

export async function runQuery<Name extends QueryName>(
  engine: Engine,
  query: Query<Name>,
): Promise<Sourced<QueryData<Name>>> {
  const { refine } = definitionOf(query)
  const answer = await answerOf(engine, query)
  return refine ? { ...answer, data: await refine(engine, query.input, answer) } : answer
}
