import { useEffect, useState } from 'react'
import { messageOf } from '../../core/errors'
import { decode, encode } from '../../protocol/wire'
import { type CommandName, command, type InputOf, type ResultOf } from './worker'

export type Answer<T> = { data?: T; error?: string; isLoading: boolean; retry(): void }

/**
 * Runs a command that only reads, and again when `input` or `revision` changes. It waits while `input` is
 * undefined. An answer to an earlier question is never returned.
 */
export function useAnswer<Name extends CommandName>(
  name: Name,
  input: (InputOf<Name> extends [] ? null : InputOf<Name>[0]) | undefined,
  revision?: unknown,
): Answer<ResultOf<Name>> {
  const [tries, setTries] = useState(0)
  const key = input === undefined ? undefined : encode([input, revision, tries])
  const [state, setState] = useState<{ key: string; data?: ResultOf<Name>; error?: string }>()
  useEffect(() => {
    if (!key) return undefined
    let isWanted = true
    command(name, ...(decode<unknown[]>(key).slice(0, 1) as InputOf<Name>)).then(
      (data) => isWanted && setState({ key, data }),
      (error) => isWanted && setState({ key, error: messageOf(error) }),
    )
    return () => {
      isWanted = false
    }
  }, [name, key])
  const current = state?.key === key ? state : undefined
  return {
    data: current?.data,
    error: current?.error,
    isLoading: Boolean(key) && !current,
    retry: () => setTries(tries + 1),
  }
}
