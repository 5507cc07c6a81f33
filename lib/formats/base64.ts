import { fromBase64any } from '@exodus/bytes/base64.js'

export { toBase64url as toBase64Url } from '@exodus/bytes/base64.js'

/** Takes either alphabet. What is no base64 gives no bytes, which every caller goes on to refuse. */
export function fromBase64(text: string): Uint8Array {
  try {
    return fromBase64any(text)
  } catch {
    return new Uint8Array()
  }
}
