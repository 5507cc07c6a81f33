import { keccak256 } from 'viem'
import { invalid } from '../core/errors'
import { parseJson } from '../core/json'
import { readProposal, type SharedProposal, writeProposal } from './proposal'
import { assertFileSize } from './text'

// No host serves this scheme, and the content is in the fragment, which a browser never sends.
const prefix = 'web+shards:proposal#'

const checksumOf = (bytes: Uint8Array): string => keccak256(bytes).slice(2, 10)

export const isLink = (text: string): boolean => text.includes('web+shards:')

/** The prefix, the content's length, its checksum, and the content in base64url. */
export function writeLink(proposal: SharedProposal): string {
  const bytes = new TextEncoder().encode(writeProposal(proposal))
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '')
  return `${prefix}${content.length}.${checksumOf(bytes)}.${content}`
}

/** Finds the link among other words, and through the line breaks that chats and mail put into it. */
export function readLink(text: string): SharedProposal {
  assertFileSize(text.length)
  if (!isLink(text)) throw invalid('There is no Shards link in this text. One begins with "web+shards:".')
  const [, length, checksum, rest = ''] =
    /web\+shards:proposal#(\d+)\.([0-9a-f]{8})\.([\w-]*)/.exec(
      text.replace(/^>+/gm, '').replace(/\s+/g, ''),
    ) ?? []
  if (!length || rest.length < Number(length))
    throw invalid(
      `This link is cut off${length ? `: it has ${rest.length} of its ${length} characters` : ''}. Copy it again, or ask for the file.`,
    )
  const content = rest.slice(0, Number(length)).replaceAll('-', '+').replaceAll('_', '/')
  const bytes =
    content.length % 4 === 1
      ? new Uint8Array()
      : Uint8Array.from(atob(content), (character) => character.charCodeAt(0))
  if (checksumOf(bytes) !== checksum)
    throw invalid('This link is cut off or was changed on the way. Copy it again, or ask for the file.')
  return readProposal(parseJson(new TextDecoder().decode(bytes)))
}
