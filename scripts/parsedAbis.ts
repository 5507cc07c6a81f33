import { parseAbi, parseAbiParameters } from 'viem'
import type { Plugin } from 'vite'

const parsers = { parseAbi, parseAbiParameters } as Record<string, (signatures: unknown) => unknown>

/** A call on one quoted text, or on a list of nothing else. */
const callOnLiterals = /\b(parseAbi|parseAbiParameters)\((\s*\[?(?:\s*'[^'\\]*',?)+\s*\]?,?\s*)\)/g

/** ABIs are written as Solidity, and parsed here, once, and not whenever the worker or a window starts. */
export const parsedAbis = (): Plugin => ({
  name: 'parsed-abis',
  enforce: 'pre',
  transform(code, id) {
    if (!id.includes('/lib/safe/')) return undefined
    return code.replace(callOnLiterals, (_, parser: string, written: string) => {
      const texts = Array.from(written.matchAll(/'([^']*)'/g), ([, text]) => text)
      return JSON.stringify(parsers[parser]?.(written.trim().startsWith('[') ? texts : texts[0]))
    })
  },
})
