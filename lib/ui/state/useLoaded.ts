import { useEffect, useEffectEvent, useState } from 'react'
import { messageOf } from '../../core/errors'

export type Answer<T> = { data?: T; error?: string; isLoading: boolean; retry(): void }

/**
 * Loads the answer to the question that `key` names, and waits while there is none. An answer to an earlier key
 * is never returned. A new `revision` loads again without blanking what is shown. `preview` fills the wait.
 */
export function useLoaded<T>(
  key: string | undefined,
  load: (preview: (data: T) => void) => Promise<T>,
  revision?: unknown,
): Answer<T> {
  const [tries, setTries] = useState(0)
  const [state, setState] = useState<{ key: string; data?: T; error?: string }>()
  const begin = useEffectEvent(load)
  useEffect(() => {
    if (!key) return undefined
    let isWanted = true
    begin((data) => isWanted && setState((shown) => (shown?.key === key ? shown : { key, data }))).then(
      (data) => isWanted && setState({ key, data }),
      (error) => isWanted && setState({ key, error: messageOf(error) }),
    )
    return () => {
      isWanted = false
    }
  }, [key, tries, revision])

  const current = state?.key === key ? state : undefined
  function retry(): void {
    if (current?.error) setState(undefined)
    setTries(tries + 1)
  }
  return { data: current?.data, error: current?.error, isLoading: Boolean(key) && !current, retry }
}
