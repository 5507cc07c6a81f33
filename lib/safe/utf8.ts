import { type Hex, hexToBytes, stringToHex } from 'viem'

const decoder = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true })

/** The text whose UTF-8 is exactly these lower-case hex bytes, if there is one. */
export function utf8Of(bytes: Hex): string | undefined {
  const text = decoder.decode(hexToBytes(bytes))
  return stringToHex(text) === bytes ? text : undefined
}
