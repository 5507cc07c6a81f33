import { useEffect, useState } from 'react'
import { messageOf } from '../../core/errors'
import type { Sourced } from '../../protocol/backend'
import type { Query, QueryData, QueryInput, QueryName } from '../../worker/commands'
import type { Answer } from './useAnswer'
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
  const key = input && JSON.stringify(input)
  const [tries, setTries] = useState(0)
  const [state, setState] = useState<{ key: string; data?: Sourced<QueryData<Name>>; error?: string }>()
  useEffect(() => {
    if (!key) return undefined
    let isWanted = true
    const query: Query<Name> = { name, input: JSON.parse(key) }
    command('peekQuery', query).then(
      (data) =>
        isWanted &&
        data &&
        setState((shown) => (shown?.key === key ? shown : { key, data: data as Sourced<QueryData<Name>> })),
      () => {},
    )
    fetchQuery(name, query.input).then(
      (data) => isWanted && setState({ key, data }),
      (error) => isWanted && setState({ key, error: messageOf(error) }),
    )
    return () => {
      isWanted = false
    }
  }, [name, key, tries, revision])
  const current = state?.key === key ? state : undefined
  return {
    data: current?.data,
    error: current?.error,
    isLoading: Boolean(key) && !current,
    retry: () => setTries(tries + 1),
  }
}
