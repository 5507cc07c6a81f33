import { invalid } from '../core/errors'
import { limits } from '../core/limits'

export function assertFileSize(bytes: number): void {
  if (bytes > limits.fileBytes)
    throw invalid(`The file is larger than the limit of ${limits.fileBytes / 1_000_000} MB.`)
}

export const isArchive = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3

/** Takes off the code fence that a chat puts around a whole file. Every line keeps its number. */
export function unfenced(text: string): string {
  const opening = /^\s*```\w*(?=[ \t]*[\r\n])/.exec(text)?.[0]
  const rest = text.slice(opening?.length).trimEnd()
  return opening && rest.endsWith('```') ? opening.replace(/`+\w*/, '') + rest.slice(0, -3) : text
}

/** Without the line breaks and quotation marks that chats and mail put into a long link. */
export const unwrapped = (text: string): string => text.replace(/^>+/gm, '').replace(/\s+/g, '')

/** The entry for every file's text and every paste, so that both have one limit and lose the same wrapping. */
export function acceptText(given: string, { anySize = false } = {}): string {
  if (!anySize) assertFileSize(given.length)
  return unfenced(given.replace(/^\ufeff/, ''))
}
