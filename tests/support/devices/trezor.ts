// A Trezor: its first wire protocol, its buttons, its PIN and its passphrase.
import { type Fields, readFields, writeFields } from './protobuf'
import { createHolder, keyAt, pathOf, type Shown, type Wired } from './standIn'
import { ethereumMessages, Failure, type Reply } from './trezorEthereum'

type Options = {
  model?: '1' | 'T' | 'Safe 5' | 'Safe 7'
  version?: number[]
  /** Locked until this is given. */
  pin?: string
  /** With one, it asks for a passphrase, and this is what its holder types on it. */
  passphrase?: string
}

const [initialize, failure, features, cancel] = [0, 3, 17, 20]

/** The Model One's keypad, by place: place 1 shows the digit 4. */
export const shuffledKeypad = '492817536'

export function createTrezor({
  model = 'Safe 5',
  version = model === '1' ? [1, 14, 0] : [2, 12, 0],
  ...options
}: Options = {}) {
  const isModelOne = model === '1'
  const trezor = {
    holder: createHolder(),
    ...options,
    bus: 'usb' as const,
    ids: () => ({ vendorId: 0x1209, productId: 0x53c1 }),

    start: ((cable) => {
      trezor.holder.dismiss()
      let isLocked = trezor.pin !== undefined
      let passphrase: string | undefined
      let expecting: { type: number; take(fields: Fields): void } | undefined
      /** A message that starts something new ends what ran before. */
      let running: object | undefined

      function send([type, fields]: Reply) {
        const payload = writeFields(fields)
        const body = Buffer.concat([Buffer.from('##'), Buffer.alloc(6), payload])
        body.writeUInt16BE(type, 2)
        body.writeUInt32BE(payload.length, 4)
        for (let at = 0; at < body.length; at += 63)
          cable.send(Buffer.concat([Buffer.from('?'), body.subarray(at, at + 63)], 64))
      }

      const call = (request: Reply, type: number) =>
        new Promise<Fields>((take) => {
          expecting = { type, take }
          send(request)
        })

      async function confirm(screens: Shown[], code = 8) {
        await call([26, { 1: code }], 27)
        if (!(await trezor.holder.ask(screens))) throw new Failure(4, 'Cancelled')
      }

      async function unlock() {
        if (!isModelOne) return confirm([['Enter PIN', '']], 20)
        const places = [...(await call([18, { 1: 1 }], 19)).bytes(1).toString()]
        if (places.map((place) => shuffledKeypad[Number(place) - 1]).join('') !== trezor.pin)
          throw new Failure(7, 'PIN invalid')
      }

      async function askPassphrase() {
        const answer = await call([41, {}], 42)
        if (!answer.number(3)) return answer.bytes(1).toString()
        if (isModelOne) throw new Failure(3, 'This firmware is incapable of passphrase entry on the device.')
        await confirm([['Enter passphrase', '']], 19)
        return trezor.passphrase
      }

      async function handle(type: number, message: Fields): Promise<Reply> {
        if (model === 'Safe 7') throw new Failure(17, '')
        if (type === cancel) throw new Failure(4, 'Cancelled')
        const [major, minor, patch] = version
        if (type === initialize) {
          passphrase = undefined
          return [
            features,
            {
              1: 'trezor.io',
              2: major,
              3: minor,
              4: patch,
              12: 1,
              21: model,
              30: isModelOne ? [1, 7] : [1, 7, 17],
            },
          ]
        }
        if (!ethereumMessages[type]) throw new Failure(1, 'Unexpected message')
        if (isLocked) await unlock()
        isLocked = false
        passphrase ??= trezor.passphrase === undefined ? '' : await askPassphrase()
        const path = pathOf(message.all(1))
        if (!/^m\/4[45]'\//.test(path)) throw new Failure(3, 'Forbidden key path')
        const showsMessageHash = minor * 100 + patch >= 901
        return ethereumMessages[type](
          { isModelOne, showsMessageHash, call, confirm },
          keyAt(path, passphrase),
          message,
        )
      }

      let received = Buffer.alloc(0)
      return async (report) => {
        if (report.toString('latin1', 0, received.length > 0 ? 1 : 3) !== (received.length > 0 ? '?' : '?##'))
          return
        received = Buffer.concat([received, report.subarray(1)])
        const [type, end] = [received.readUInt16BE(2), 8 + received.readUInt32BE(4)]
        if (received.length < end) return
        const message = readFields(received.subarray(8, end))
        const expected = expecting
        ;[received, expecting] = [Buffer.alloc(0), undefined]
        if (expected?.type === type) return expected.take(message)

        const run = {}
        running = run
        trezor.holder.dismiss()
        const reply = await handle(type, message).catch((error): Reply => {
          if (!(error instanceof Failure)) throw error
          return [failure, { 1: error.code, 2: error.message }]
        })
        if (running === run) send(reply)
      }
    }) as Wired['start'],
  }
  return trezor
}
