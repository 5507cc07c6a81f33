// The browser's view of plugged-in devices: cables, permissions and other programs.
import { EventEmitter, once } from 'node:events'
import type { BrowserContext } from '@playwright/test'
import { installBuses } from './buses'
import type { Wired } from './standIn'

type Port = {
  id: number
  device: Wired
  ids: object
  take(report: Buffer): void
  unread: Buffer[]
  reader?: object
}

export function createDesk() {
  const ports = new Map<Wired, Port>()
  const [allowed, held] = [new Set<Wired>(), new Set<Wired>()]
  const events: object[] = []
  const changes = new EventEmitter().setMaxListeners(0)
  let lastId = 0

  const describe = ({ id, ids }: Port) => ({ id, ...ids })
  function announce(type: string, port: Port) {
    if (allowed.has(port.device)) events.push({ type, bus: port.device.bus, device: describe(port) })
    changes.emit('change')
  }

  function plug(device: Wired) {
    const port: Port = { id: ++lastId, device, ids: device.ids(), unread: [], take: () => {} }
    port.take = device.start({
      send(report) {
        // USB keeps a report until it is asked for. HID drops what nobody listens to.
        if (device.bus === 'usb' || port.reader) port.unread.push(report)
        changes.emit('change')
      },
      reconnect() {
        setTimeout(() => unplug(device), 50)
        setTimeout(() => plug(device), 500)
      },
    })
    ports.set(device, port)
    announce('connect', port)
  }

  function unplug(device: Wired) {
    const port = ports.get(device)
    ports.delete(device)
    if (port) announce('disconnect', port)
  }

  const fail = (name: string, message: string) => Object.assign(new Error(message), { name })
  const on = (bus: string) => [...ports.values()].filter(({ device }) => device.bus === bus)
  const find = (id: number) => [...ports.values()].find((port) => port.id === id && allowed.has(port.device))
  function portOf(id: number) {
    const port = find(id)
    if (!port) throw fail('NotFoundError', 'The device was disconnected.')
    return port
  }

  const calls = {
    now: () => events.length,
    async event(at: number) {
      while (!events[at]) await once(changes, 'change')
      return events[at]
    },
    list: (bus: string) =>
      on(bus)
        .filter(({ device }) => allowed.has(device))
        .map(describe),
    pick(bus: string) {
      const picked = on(bus)
        .filter(({ device }) => !allowed.has(device))
        .slice(0, 1)
      for (const { device } of picked) allowed.add(device)
      return picked.map(describe)
    },
    open(id: number) {
      const port = portOf(id)
      if (held.has(port.device)) throw fail('NetworkError', 'Unable to claim interface.')
      port.reader = {}
      changes.emit('change')
    },
    close(id: number) {
      const port = find(id)
      if (port) port.reader = undefined
      changes.emit('change')
    },
    write(id: number, report: number[]) {
      const port = portOf(id)
      if (!port.reader) throw fail('InvalidStateError', 'The device must be opened first.')
      if (report.length !== 64) throw fail('NetworkError', 'A transfer error has occurred.')
      port.take(Buffer.from(report))
    },
    async read(id: number) {
      const { reader, unread } = portOf(id)
      for (; reader && portOf(id).reader === reader; await once(changes, 'change'))
        if (unread.length > 0) return [...(unread.shift() as Buffer)]
      throw fail('AbortError', 'The transfer was cancelled.')
    },
  }

  async function askDesk(name: string, ...input: unknown[]) {
    try {
      return { result: await calls[name](...input) }
    } catch ({ name, message }: any) {
      return { error: [name, message] }
    }
  }

  return {
    plug,
    unplug,
    allow: (device: Wired) => void allowed.add(device),
    /** As in the browser's site settings, which sends no event. */
    withdraw(device: Wired) {
      const port = ports.get(device)
      if (port) port.reader = undefined
      allowed.delete(device)
      changes.emit('change')
    },
    hold: (device: Wired) => void held.add(device),
    release: (device: Wired) => void held.delete(device),
    isOpen: (device: Wired) => ports.get(device)?.reader !== undefined,

    async attachTo(context: BrowserContext) {
      await context.exposeFunction('askDesk', askDesk)
      await context.addInitScript(installBuses)
    },
    attachToNode() {
      Object.defineProperty(globalThis, 'navigator', { value: {}, configurable: true })
      Object.assign(globalThis, { askDesk })
      installBuses()
    },
  }
}
