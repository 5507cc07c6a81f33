import { useEffect } from 'react'
import type { Runtime } from 'webextension-polyfill'
import { randomId } from '../../core/ids'
import type { Watch, Watching } from '../../protocol/watch'
import { connectToWorker, onReconnect } from './worker'

type WithoutId<T> = T extends unknown ? Omit<T, 'id'> : never

const watches = new Set<Watch>()

function tell(port: Runtime.Port = connectToWorker()): void {
  port.postMessage({ watching: document.hidden ? [] : [...watches] } satisfies Watching)
}

/** A page that watches nothing says nothing, since a word would start the worker's scheduler. */
const tellAgain = (port?: Runtime.Port): void => void (watches.size > 0 && tell(port))

// A new worker knows nothing of this page.
onReconnect(tellAgain)
document.addEventListener('visibilitychange', () => tellAgain())
addEventListener('online', () => {
  // Watches that begin anew are read at once.
  connectToWorker().postMessage({ watching: [] } satisfies Watching)
  tell()
})

/** Has the worker keep `subject` fresh, while the component is mounted and its page is in view. */
export function useWatch(subject: WithoutId<Watch> | undefined): void {
  useEffect(() => {
    if (!subject) return undefined
    const watch = { ...subject, id: randomId() }
    watches.add(watch)
    tell()
    return () => {
      watches.delete(watch)
      tell()
    }
  }, [JSON.stringify(subject)])
}
