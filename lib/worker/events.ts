import type { Alarms, Runtime } from 'webextension-polyfill'
import type { Memo } from '../core/memo'
import type { Items } from '../storage/area'

/** All that the browser can wake the worker for. */
export type WorkerEvents = {
  onConnect(port: Runtime.Port): void
  /** `backlog` is what the page has said before the worker's code was loaded. */
  onConnectExternal(port: Runtime.Port, backlog?: unknown[]): void
  onMessage(message: unknown, sender: Runtime.MessageSender): void
  onStartup(): void
  onInstalled(details: Runtime.OnInstalledDetailsType): void
  onWindowRemoved(id: number): void
  onAlarm(alarm: Alarms.Alarm): void
  onNotificationClicked(id: string): void
}

export type FirstRead = Record<'local' | 'session', Promise<Items>>

export type ChunkExports = Record<PropertyKey, unknown>

/** All that `background.js` and `worker.js` share, since each is built by itself. */
export const workerScope = globalThis as {
  workerEvents?: WorkerEvents
  /** The id of an approval window that was opened before `worker.js` was loaded. */
  earlyWindow?: Promise<number | undefined>
  firstRead?: FirstRead
  workerChunks?: Record<string, (require: (name: string) => ChunkExports, exports: ChunkExports) => void>
  /** Shared, since `background.js` starts to read a chain's index. */
  registryFiles?: Memo<Promise<unknown>>
}
