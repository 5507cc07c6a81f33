import { useQuery } from '@tanstack/react-query'
import { kindOfError } from '../../core/errors'
import { encode } from '../../protocol/wire'
import { type Answer, askAgain } from './answer'
import { queryClient } from './queryClient'
import { type CommandName, command, type InputOf, type ResultOf } from './worker'

/** Runs a command that only reads, and starts over when `input` or `revision` changes. It waits while `input` is undefined. */
export function useAnswer<Name extends CommandName>(
  name: Name,
  input: (InputOf<Name> extends [] ? null : InputOf<Name>[0]) | undefined,
  revision?: unknown,
): Answer<ResultOf<Name>> {
  const queryKey = ['answer', name, encode([input, revision])]
  const { data, error, isLoading } = useQuery(
    {
      queryKey,
      // Wrapped, since "nothing" is an answer too.
      queryFn: async () => ({ result: await command(name, ...([input] as unknown[] as InputOf<Name>)) }),
      enabled: input !== undefined,
    },
    queryClient,
  )
  return {
    data: error ? undefined : data?.result,
    error: error?.message,
    errorKind: error ? kindOfError(error) : undefined,
    isLoading,
    retry: () => askAgain(queryKey, error !== null),
  }
}
