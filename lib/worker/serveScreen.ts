import type { Runtime } from 'webextension-polyfill'
import { toErrorReport } from '../core/errors'
import { joiningParts, toParts } from '../protocol/parts'
import type { FromScreen, ToScreen } from '../protocol/screen'
import { encodeSnapshot, toCommitMessage } from '../protocol/screen'
import { decode, encode } from '../protocol/wire'
import { logError } from '../wallet/diagnostics/log'
import type { Engine } from '../wallet/engine'
import { closeApp } from './appFrames'
import { listenToFrameCalls } from './frameCalls'

/** Mirrors the open rows to one of our own pages, and runs its commands. */
export function serveScreen(opening: Promise<Engine>, port: Runtime.Port): void {
  let isOpen = true
  let unsubscribe: (() => void) | undefined

  function send(text: string): void {
    try {
      if (isOpen) for (const part of toParts(text)) port.postMessage(part)
    } catch {
      // The page closed a moment ago, which must not fail a write.
    }
  }
  const post = (message: ToScreen): void => send(encode(message))
  const tabId = port.sender?.tab?.id
  const stopListening =
    tabId === undefined ? undefined : listenToFrameCalls(tabId, (call) => post({ type: 'frame-call', call }))

  opening.then(
    ({ store }) => {
      if (!isOpen) return
      send(encodeSnapshot(store.snapshot()))
      unsubscribe = store.subscribeToCommits((changes) => post(toCommitMessage(changes)))
    },
    (error) => post({ type: 'broken', error: toErrorReport(error) }),
  )

  async function serve(text: string): Promise<void> {
    const { id, command, input } = decode<FromScreen>(text)
    try {
      const engine = await opening
      const { runCommand } = await import('./runCommand')
      post({ type: 'reply', id, result: await runCommand(engine, command, input) })
    } catch (error) {
      post({ type: 'reply', id, error: toErrorReport(error) })
      opening.then((engine) => logError(engine, command, error), console.error)
    }
  }

  port.onMessage.addListener(joiningParts(serve))
  port.onDisconnect.addListener(() => {
    isOpen = false
    unsubscribe?.()
    stopListening?.()
    // Whatever this tab shows next is no app host, and gets none of its exceptions.
    if (tabId !== undefined) opening.then((engine) => closeApp(engine, { tabId })).catch(() => {})
  })
}
