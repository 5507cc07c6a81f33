import { useQuery as useTanStackQuery } from '@tanstack/react-query'
import { kindOfError } from '../../core/errors'
import type { Sourced } from '../../domain/backend'
import { encode } from '../../protocol/wire'
import type { Query, QueryData, QueryInput, QueryName } from '../../worker/commands'
import { type Answer, askAgain, keepAcrossRevisions } from './answer'
import { queryClient } from './queryClient'
import { useAnswer } from './useAnswer'
import { command } from './worker'

type Result<Name extends QueryName> = Sourced<QueryData<Name>>

export const fetchQuery = <Name extends QueryName>(
  name: Name,
  input: QueryInput<Name>,
): Promise<Result<Name>> => command('runQuery', { name, input } as Query) as Promise<Result<Name>>

/** What the worker has cached, which fills the wait for a fresh answer. */
const useCached = <Name extends QueryName>(
  name: Name,
  input: QueryInput<Name> | undefined,
): Result<Name> | undefined =>
  useAnswer('peekQuery', input && ({ name, input } as Query)).data as Result<Name> | undefined

/** The worker's cached answer at once, and then a fresh one. A new `revision` asks again without blanking what is shown. */
export function useQuery<Name extends QueryName>(
  name: Name,
  input: QueryInput<Name> | undefined,
  revision?: unknown,
): Answer<Result<Name>> {
  const queryKey = ['query', name, encode([input]), encode([revision])]
  const cached = useCached(name, input)
  const { data = cached, error } = useTanStackQuery<Result<Name>>(
    {
      queryKey,
      queryFn: () => fetchQuery(name, input as QueryInput<Name>),
      enabled: input !== undefined,
      placeholderData: keepAcrossRevisions(queryKey),
    },
    queryClient,
  )
  return {
    data: error ? undefined : data,
    error: error?.message,
    errorKind: error ? kindOfError(error) : undefined,
    isLoading: input !== undefined && !data && !error,
    retry: () => askAgain(queryKey, error !== null),
  }
}
