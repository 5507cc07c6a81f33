type Listener = (...args: unknown[]) => void

export type Emitter = {
  on(name: string, listener: Listener): Emitter
  once(name: string, listener: Listener): Emitter
  addListener: Emitter['on']
  removeListener: Emitter['on']
  off: Emitter['on']
  removeAllListeners(name?: string): Emitter
  emit(name: string, ...args: unknown[]): void
}

/** The part of Node's EventEmitter that dapps use. */
export function createEmitter(): Emitter {
  let entries: { name: string; listener: Listener; once: boolean }[] = []
  const keep = (next: typeof entries): Emitter => {
    entries = next
    return emitter
  }
  const add =
    (once: boolean): Emitter['on'] =>
    (name, listener) =>
      keep([...entries, { name, listener, once }])
  const remove: Emitter['on'] = (name, listener) =>
    keep(entries.filter((entry) => entry.name !== name || entry.listener !== listener))
  const emitter: Emitter = {
    on: add(false),
    addListener: add(false),
    once: add(true),
    off: remove,
    removeListener: remove,
    removeAllListeners: (name) => keep(entries.filter((entry) => name !== undefined && entry.name !== name)),
    emit(name, ...args) {
      const due = entries.filter((entry) => entry.name === name)
      keep(entries.filter((entry) => !(entry.once && entry.name === name)))
      for (const { listener } of due) {
        try {
          listener(...args)
        } catch (error) {
          reportError(error)
        }
      }
    },
  }
  return emitter
}
