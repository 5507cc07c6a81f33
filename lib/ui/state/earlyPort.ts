// A screen's code takes a tenth of a second to load. A tiny script opens its port first, so that the worker wakes
// and sends its state in that time.
import type { Runtime } from 'webextension-polyfill'
import { screenPort } from '../../protocol/screenPort'

type Early = { port: Runtime.Port; messages: unknown[]; keep(message: unknown): void }

const shared = globalThis as { earlyPort?: Early }

export function openEarlyPort(runtime: Runtime.Static): void {
  const messages: unknown[] = []
  const early = {
    port: runtime.connect({ name: screenPort }),
    messages,
    keep: (message: unknown) => void messages.push(message),
  }
  early.port.onMessage.addListener(early.keep)
  early.port.onDisconnect.addListener(() => {
    void runtime.lastError
    shared.earlyPort = undefined
  })
  shared.earlyPort = early
}

/** The port, if it is still open, once `receive` has had what came on it so far. */
export function takeEarlyPort(receive: (message: unknown) => void): Runtime.Port | undefined {
  const early = shared.earlyPort
  shared.earlyPort = undefined
  early?.port.onMessage.removeListener(early.keep)
  for (const message of early?.messages.splice(0) ?? []) receive(message)
  return early?.port
}
