import { parseAbi, parseAbiParameters, toFunctionSelector } from 'viem'
import type { Plugin } from 'vite'

const parsers = { parseAbi, parseAbiParameters, toFunctionSelector } as Record<
  string,
  (signatures: unknown) => unknown
>

/** A call on one text, or on a list of nothing else. A text is quoted, or names a struct's definition in the same file. */
const callOnTexts =
  /\b(parseAbi|parseAbiParameters|toFunctionSelector)\((\s*\[?(?:\s*(?:'[^'\\]*'|\w+\b),?)+\s*\]?,?\s*)\)/g

const structIn = (code: string, name: string): string | undefined =>
  new RegExp(`^const ${name} = '(struct [^'\\\\]*)'$`, 'm').exec(code)?.[1]

/** ABIs are written as Solidity, and parsed here, once, and not whenever the worker or a window starts. */
export const parsedAbis = (): Plugin => ({
  name: 'parsed-abis',
  enforce: 'pre',
  transform(code, id) {
    if (!id.includes('/lib/safe/')) return undefined
    return code.replace(callOnTexts, (call, parser: string, written: string) => {
      const texts = Array.from(
        written.matchAll(/'([^']*)'|\w+/g),
        ([name, text]) => text ?? structIn(code, name),
      )
      if (texts.includes(undefined)) return call
      return JSON.stringify(parsers[parser]?.(written.trim().startsWith('[') ? texts : texts[0]))
    })
  },
})
