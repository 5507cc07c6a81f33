import { useEffect, useEffectEvent } from 'react'

/** Runs `task` now and then at intervals, for as long as the page is in view. A new `key` starts over. */
export function usePolling(key: string | undefined, interval: number, task: () => void): void {
  const run = useEffectEvent(task)
  useEffect(() => {
    if (key === undefined) return undefined
    run()
    const timer = setInterval(() => document.hidden || run(), interval)
    const onOnline = (): void => run()
    addEventListener('online', onOnline)
    return () => {
      clearInterval(timer)
      removeEventListener('online', onOnline)
    }
  }, [key, interval])
}
