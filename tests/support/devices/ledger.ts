// A Ledger: its HID framing, its lock, and its dashboard, which leaves the bus for a moment whenever an app opens or closes.
import { type AppSettings, Status, startEthereumApp } from './ledgerApp'
import { createHolder, type Wired } from './standIn'

type Options = Partial<AppSettings & { app: string; apps: string[]; isLocked: boolean }>

const productIds = { 'Nano S': 0x1011, 'Nano X': 0x4011, Flex: 0x7011 }
const withLength = (value: string | Buffer) => Buffer.concat([Buffer.of(value.length), Buffer.from(value)])
const dashboard = 'BOLOS'

export function createLedger(options: Options = {}) {
  const ledger = {
    holder: createHolder(),
    model: 'Nano X' as AppSettings['model'],
    passphrase: '',
    blindSigning: true,
    app: 'Ethereum',
    apps: ['Bitcoin', 'Ethereum'],
    isLocked: false,
    ...options,
    bus: 'hid' as const,
    ids: () => ({ vendorId: 0x2c97, productId: productIds[ledger.model] }),

    start: ((cable) => {
      ledger.holder.dismiss()
      const ethereum = startEthereumApp(ledger)
      let isRestarting = false
      function switchTo(app: string) {
        isRestarting = true
        ledger.app = app
        cable.reconnect()
        return Buffer.alloc(0)
      }

      async function answer(apdu: Buffer) {
        const [kind, instruction, p1, p2] = apdu
        const data = apdu.subarray(5)
        if (ledger.isLocked) throw new Status(0x5515)
        if (kind === 0xb0 && instruction === 0x01)
          return Buffer.concat([Buffer.of(1), withLength(ledger.app), withLength('1.23.0'), Buffer.of(1, 0)])
        if (kind === 0xb0 && instruction === 0xa7) return switchTo(dashboard)
        if (ledger.app === 'Ethereum') return ethereum({ instruction, p1, p2, data })
        if (ledger.app !== dashboard) throw new Status(0x6e00)
        if (instruction === 0x01)
          return Buffer.concat([
            Buffer.from('33000004', 'hex'),
            ...['2.4.1', Buffer.from('e6000000', 'hex'), '2.30', '1.16', '\x01', '\0', '\0'].map(withLength),
          ])
        if (instruction !== 0xd8) throw new Status(0x6d02)
        if (!ledger.apps.includes(data.toString())) throw new Status(0x6807)
        if (!(await ledger.holder.ask([['Open app', data.toString()]]))) throw new Status(0x5501)
        return switchTo(data.toString())
      }

      function reply(channel: Buffer, data: Buffer, status: number) {
        const body = Buffer.concat([Buffer.alloc(2), data, Buffer.of(status >> 8, status % 256)])
        body.writeUInt16BE(body.length - 2)
        for (let index = 0; index * 59 < body.length; index++)
          cable.send(
            Buffer.concat([channel, Buffer.of(5, 0, index), body.subarray(index * 59, (index + 1) * 59)], 64),
          )
      }

      let received = Buffer.alloc(0)
      let isBusy = false
      return async (report) => {
        // While it shows a request, it takes no other.
        if (isBusy || isRestarting || report[2] !== 5) return
        received = Buffer.concat([
          report.readUInt16BE(3) === 0 ? Buffer.alloc(0) : received,
          report.subarray(5),
        ])
        const end = 2 + received.readUInt16BE()
        if (received.length < end) return
        const channel = report.subarray(0, 2)
        isBusy = true
        try {
          reply(channel, await answer(received.subarray(2, end)), 0x9000)
        } catch (error) {
          if (!(error instanceof Status)) throw error
          reply(channel, Buffer.alloc(0), error.word)
        } finally {
          isBusy = false
        }
      }
    }) as Wired['start'],
  }
  return ledger
}
