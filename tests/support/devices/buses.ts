/**
 * Puts WebHID and WebUSB on `navigator`, with the devices of a desk behind them. It runs in a page or in Node, and so stands
 * alone. `globalThis.askDesk` leads to the desk.
 */
export function installBuses() {
  const global = globalThis as any
  if (global.location && !global.location.protocol.includes('extension')) return
  const { askDesk } = global
  const ask = async (...call: unknown[]) => {
    const { result, error } = await askDesk(...call)
    if (error) throw new DOMException(error[1], error[0])
    return result
  }

  const hidDevice = (id: number) => ({
    oninputreport: undefined as any,
    isOpen: false,
    async open() {
      if (this.isOpen) throw new DOMException('The device is already open.', 'InvalidStateError')
      await ask('open', id)
      this.isOpen = true
      const pump = async () => {
        while (this.isOpen) {
          const report = await ask('read', id)
          this.oninputreport?.({ data: new DataView(Uint8Array.from(report).buffer) })
        }
      }
      pump().catch(() => {})
    },
    async close() {
      this.isOpen = false
      await ask('close', id)
    },
    sendReport: (_: number, data: Uint8Array) => ask('write', id, [...data]),
  })

  const usbDevice = (id: number) => ({
    async open() {},
    async selectConfiguration() {},
    claimInterface: () => ask('open', id),
    close: () => ask('close', id),
    transferOut: (_: number, data: Uint8Array) => ask('write', id, [...data]),
    transferIn: async () => ({
      status: 'ok',
      data: new DataView(Uint8Array.from(await ask('read', id)).buffer),
    }),
  })

  for (const [name, create] of [
    ['hid', hidDevice],
    ['usb', usbDevice],
  ] as const) {
    const known = new Map()
    const deviceOf = ({ id, ...ids }: any) =>
      known.get(id) ?? known.set(id, Object.assign(create(id), ids)).get(id)
    let listening: Promise<unknown> | undefined
    async function relay(from: number) {
      for (let at = from; ; at++) {
        const { type, bus: where, device } = await ask('event', at)
        if (where === name) bus.dispatchEvent(Object.assign(new Event(type), { device: deviceOf(device) }))
      }
    }
    function listen() {
      listening ??= ask('now').then((from) => void relay(from).catch(() => {}))
      return listening
    }
    const bus = Object.assign(new EventTarget(), {
      addEventListener(...listener: Parameters<EventTarget['addEventListener']>) {
        listen()
        EventTarget.prototype.addEventListener.apply(bus, listener)
      },
      async getDevices() {
        await listen()
        return (await ask('list', name)).map(deviceOf)
      },
      async requestDevice() {
        if (global.navigator.userActivation?.isActive === false)
          throw new DOMException(
            'Must be handling a user gesture to show a permission request.',
            'SecurityError',
          )
        const picked = (await ask('pick', name)).map(deviceOf)
        if (name === 'usb' && picked.length === 0)
          throw new DOMException('No device selected.', 'NotFoundError')
        return name === 'usb' ? picked[0] : picked
      },
    })
    Object.defineProperty(global.navigator, name, { value: bus, configurable: true })
  }
}
