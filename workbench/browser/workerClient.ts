import { decode, encode } from '../../lib/protocol/wire'

/** Exists in the functions that are evaluated in an extension page. */
declare const chrome: { runtime: { connect(info: { name: string }): Port } }

type Port = Record<
  'onDisconnect' | 'onMessage',
  { addListener(listener: (message: unknown) => void): void }
> & {
  postMessage(message: string): void
  disconnect(): void
}

type Reply = { result?: unknown; error?: { message: string } }
type SnapshotMessage = { snapshot: Record<string, Record<string, unknown>> }

export type WorkerClient = {
  command(command: string, input?: unknown): Promise<unknown>
  rows(table: string): Promise<unknown[]>
}

/** Runs in an extension page, and speaks to the worker exactly as a screen does. */
export const askWorker = (message: string | undefined): Promise<string> =>
  new Promise<string>((resolve, reject) => {
    const port = chrome.runtime.connect({ name: 'screen' })
    port.onDisconnect.addListener(() => reject(new Error('The worker went away.')))
    port.onMessage.addListener((text: unknown) => {
      if (typeof text !== 'string') return
      if (!text.startsWith(message ? '{"type":"reply"' : '{"type":"snapshot"')) return
      port.disconnect()
      resolve(text)
    })
    if (message) port.postMessage(message)
  })

export function workerClient(evaluate: (message: string | undefined) => Promise<string>): WorkerClient {
  return {
    async command(command: string, input?: unknown): Promise<unknown> {
      const { result, error } = decode<Reply>(await evaluate(encode({ id: 1, command, input })))
      if (error) throw Object.assign(new Error(error.message), error)
      return result
    },
    async rows(table: string): Promise<unknown[]> {
      const rows = decode<SnapshotMessage>(await evaluate(undefined)).snapshot[table]
      if (!rows) throw new Error(`The worker has no table named ${table}.`)
      return Object.values(rows)
    },
  }
}
