import browser, { type Runtime } from 'webextension-polyfill'
import { create } from 'zustand'
import { failure, fromErrorReport, messageOf } from '../../core/errors'
import type { Snapshot, TableName } from '../../domain/tables'
import type { FrameCall } from '../../protocol/frameCall'
import { joiningParts, toParts } from '../../protocol/parts'
import { type FromScreen, type Patch, screenPort, type ToScreen } from '../../protocol/screen'
import { decode, encode } from '../../protocol/wire'
import type { Commands } from '../../worker/commands'
import { takeEarlyPort } from './earlyPort'
import { queryClient } from './queryClient'

export type CommandName = keyof Commands
export type InputOf<Name extends CommandName> =
  Parameters<Commands[Name]> extends [unknown, ...infer Rest] ? Rest : []
export type ResultOf<Name extends CommandName> = Awaited<ReturnType<Commands[Name]>>

/** The worker's open rows as this page last heard of it. Only the worker's messages, or its glance before them, change it. */
export const useMirror = create<{ snapshot?: Snapshot; isGlance?: boolean; broken?: string }>(() => ({}))

/** Why the last command that was given to `perform` failed. */
export const useFailure = create<{ message?: string }>(() => ({}))

const waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>()
const reconnectDelay = 100
let port: Runtime.Port | undefined
let lastId = 0
const greetings = new Set<(port: Runtime.Port) => void>()

export const onReconnect = (greet: (port: Runtime.Port) => void): void => void greetings.add(greet)

const frameListeners = new Set<(call: FrameCall) => void>()

/** For the provider calls of an app that this tab hosts. Returns the function that ends it. */
export function onFrameCall(listen: (call: FrameCall) => void): () => void {
  frameListeners.add(listen)
  return () => void frameListeners.delete(listen)
}

function apply(snapshot: Snapshot, patches: Patch[]): Snapshot {
  const tables: Record<string, Record<string, unknown>> = {}
  for (const { table, id, row } of patches) {
    tables[table] ??= { ...snapshot[table] }
    if (row) tables[table][id] = row
    else delete tables[table][id]
  }
  return { ...snapshot, ...tables }
}

/** Has the screen ask again for what it shows of these tables, or of all. */
function outdate(tables?: readonly TableName[]): void {
  void queryClient.invalidateQueries({
    predicate: ({ meta }) =>
      Array.isArray(meta?.reads) && meta.reads.some((table) => tables?.includes(table) ?? true),
  })
}

function receive(text: string): void {
  const message = decode<ToScreen>(text)
  if (message.type === 'snapshot') {
    useMirror.setState({ snapshot: message.snapshot, isGlance: false })
    outdate()
  } else if (message.type === 'commit') {
    useMirror.setState(({ snapshot }) => ({ snapshot: snapshot && apply(snapshot, message.patches) }))
    outdate(message.touched)
  } else if (message.type === 'broken') useMirror.setState({ broken: message.error.message })
  else if (message.type === 'frame-call') for (const listen of frameListeners) listen(message.call)
  else {
    const call = waiting.get(message.id)
    waiting.delete(message.id)
    if (message.error) call?.reject(fromErrorReport(message.error))
    else call?.resolve(message.result as never)
  }
}

export function connectToWorker(): Runtime.Port {
  if (port) return port
  const listen = joiningParts(receive)
  port = takeEarlyPort(listen) ?? browser.runtime.connect({ name: screenPort })
  port.onMessage.addListener(listen)
  port.onDisconnect.addListener(() => {
    void browser.runtime.lastError
    port = undefined
    for (const call of waiting.values())
      call.reject(failure('lost-contact', 'Shards was interrupted. Try again.'))
    waiting.clear()
    // After an update this page has no extension left to connect to, and the browser is about to close it.
    setTimeout(() => browser.runtime?.id && connectToWorker(), reconnectDelay)
  })
  for (const greet of greetings) greet(port)
  return port
}

export function command<Name extends CommandName>(
  name: Name,
  ...[input]: InputOf<Name>
): Promise<ResultOf<Name>> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject })
    const text = encode({ id: lastId, command: name, input } satisfies FromScreen)
    for (const part of toParts(text)) connectToWorker().postMessage(part)
  })
}

/** For a command whose failure the worker stores, where every screen can show it. */
export function launch<Name extends CommandName>(name: Name, ...input: InputOf<Name>): void {
  command(name, ...input).catch(() => {})
}

/** For a switch or a button that has no place of its own for an error. */
export function perform<Name extends CommandName>(name: Name, ...input: InputOf<Name>): void {
  useFailure.setState({ message: undefined })
  command(name, ...input).catch((error) => useFailure.setState({ message: messageOf(error) }))
}
