import { encode } from '../../protocol/wire'
import type { Answer } from './useLoaded'
import { useLoaded } from './useLoaded'
import type { CommandName, InputOf, ResultOf } from './worker'
import { command } from './worker'

/** Runs a command that only reads, and starts over when `input` or `revision` changes. It waits while `input` is undefined. */
export function useAnswer<Name extends CommandName>(
  name: Name,
  input: (InputOf<Name> extends [] ? null : InputOf<Name>[0]) | undefined,
  revision?: unknown,
): Answer<ResultOf<Name>> {
  const key = input === undefined ? undefined : encode([name, input, revision])
  return useLoaded(key, () => command(name, ...([input] as unknown[] as InputOf<Name>)))
}
