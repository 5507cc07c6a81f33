import { useEffect, useEffectEvent } from 'react'

/** Runs `task` now and then at intervals, for as long as the page is in view. A new `key` starts over. */
export function usePolling(
  key: string | undefined,
  interval: number,
  task: (isFirst: boolean) => void,
): void {
  const run = useEffectEvent(task)
  useEffect(() => {
    if (key === undefined) return undefined
    run(true)
    const timer = setInterval(() => document.hidden || run(false), interval)
    const onOnline = (): void => run(false)
    addEventListener('online', onOnline)
    return () => {
      clearInterval(timer)
      removeEventListener('online', onOnline)
    }
  }, [key, interval])
}
