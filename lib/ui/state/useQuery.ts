import type { Sourced } from '../../domain/backend'
import type { Query, QueryData, QueryInput, QueryName } from '../../worker/commands'
import type { Answer } from './useLoaded'
import { useLoaded } from './useLoaded'
import { command } from './worker'

export function fetchQuery<Name extends QueryName>(
  name: Name,
  input: QueryInput<Name>,
): Promise<Sourced<QueryData<Name>>> {
  return command('runQuery', { name, input }) as Promise<Sourced<QueryData<Name>>>
}

/** The worker's cached answer at once, and then a fresh one. A new `revision` asks again without blanking what is shown. */
export function useQuery<Name extends QueryName>(
  name: Name,
  input: QueryInput<Name> | undefined,
  revision?: unknown,
): Answer<Sourced<QueryData<Name>>> {
  function load(preview: (data: Sourced<QueryData<Name>>) => void): Promise<Sourced<QueryData<Name>>> {
    const query = { name, input } as Query<Name>
    command('peekQuery', query).then(
      (data) => data && preview(data as Sourced<QueryData<Name>>),
      () => {},
    )
    return fetchQuery(name, query.input)
  }
  return useLoaded(input && JSON.stringify([name, input]), load, revision)
}
