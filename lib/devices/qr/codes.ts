// The device's codes are Uniform Resources: one code, or an endless series from which any large enough part will do.
import { type UR, URDecoder } from '@ngraveio/bc-ur'
import { decode, type TagDecoder } from 'cborg'
import { DeviceFault } from '../device'

/** What has been read so far: a share of the series, or its whole content. */
export type Reading<T> = { progress: number } | { result: T }

/** Neither an export of accounts nor a signature comes near it. */
const mostParts = 200

export const unreadable = (reason: string): DeviceFault => new DeviceFault('unforeseen', reason)

const anyTag = new Proxy<TagDecoder[]>([], { get: (): TagDecoder => (content) => content() })

/** The makers' decoder believes any length that it is told, and fills the memory. This one throws instead. */
function wellFormed(cbor: Buffer): Buffer {
  decode(cbor, { useMaps: true, tags: anyTag })
  return cbor
}

/** Takes the text of one code after another. `wanted` says what the user should be showing. */
export function createReader<T>(
  readers: Record<string, (cbor: Buffer) => T>,
  wanted: string,
): (text: string) => Reading<T> {
  let decoder = new URDecoder()

  function take(text: string): UR | undefined {
    wellFormed(URDecoder.decode(`ur:bytes${text.slice(text.lastIndexOf('/'))}`).cbor)
    // A part of another series starts afresh, or the first stray one would block all others.
    if (!decoder.receivePart(text)) {
      decoder = new URDecoder()
      decoder.receivePart(text)
    }
    return decoder.isSuccess() ? decoder.resultUR() : undefined
  }

  return (given) => {
    const text = given.trim().toLowerCase()
    const [, type = '', parts = 1] = /^ur:([a-z0-9-]+)\/(?:\d+-(\d+)\/)?/.exec(text) ?? []
    const read = Object.hasOwn(readers, type) ? readers[type] : undefined
    if (!read) throw unreadable(`This code is not ${wanted}.`)
    if (Number(parts) > mostParts)
      throw unreadable(`This series has more than ${mostParts} codes, and so is not ${wanted}.`)
    try {
      const whole = take(text)
      return whole ? { result: read(wellFormed(whole.cbor)) } : { progress: decoder.getProgress() }
    } catch (error) {
      throw error instanceof DeviceFault
        ? error
        : unreadable('This code is damaged. Have the device show it again.')
    }
  }
}
