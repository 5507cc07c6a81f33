// Trezor's first wire protocol over WebUSB: one message at a time, in reports of 64 bytes.
import { decode } from '@trezor/protocol/lib/protocol-v1/decode.js'
import { encode, getHeaders } from '@trezor/protocol/lib/protocol-v1/encode.js'
import { DeviceFault } from '../device'
import { decodeMessage, encodeMessage, type Message } from './messages'

export type Line = {
  send(message: Message): Promise<void>
  receive(): Promise<Message>
  close(): Promise<void>
}

const [configuration, usbInterface, endpoint, reportSize] = [1, 0, 1, 64]

/** A message's first report starts with `opening`, and each further one with `mark`. */
const [opening, mark] = getHeaders(Buffer.alloc(0))

export async function openLine(usb: USBDevice): Promise<Line> {
  try {
    await usb.open()
    if (usb.configuration?.configurationValue !== configuration) await usb.selectConfiguration(configuration)
    await usb.claimInterface(usbInterface)
  } catch {
    await usb.close()
    throw new DeviceFault('held')
  }

  async function read(): Promise<Buffer> {
    const { data } = await usb.transferIn(endpoint, reportSize)
    return data ? Buffer.from(data.buffer, data.byteOffset, data.byteLength) : Buffer.alloc(0)
  }

  return {
    async send(message) {
      const { type: messageType, payload } = encodeMessage(message)
      const body = encode(Buffer.from(payload), { messageType }).subarray(mark.length)
      const room = reportSize - mark.length
      for (let at = 0; at < body.length; at += room)
        await usb.transferOut(
          endpoint,
          new Uint8Array(Buffer.concat([mark, body.subarray(at, at + room)], reportSize)),
        )
    },

    async receive() {
      let report = await read()
      // What an earlier program left unread may start in the middle of a message.
      while (!report.subarray(0, opening.length).equals(opening)) report = await read()
      const { messageType, length, payload } = decode(report)
      const parts = [payload]
      for (let size = payload.length; size < length; size += reportSize - mark.length)
        parts.push((await read()).subarray(mark.length))
      return decodeMessage({ type: Number(messageType), payload: Buffer.concat(parts, length) })
    },

    close: () => usb.close(),
  }
}
