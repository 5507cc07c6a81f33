import { deflateSync, Inflate } from 'fflate'
import { type Address, concatBytes, keccak256 } from 'viem'
import { invalid } from '../core/errors'
import { parseJson } from '../core/json'
import { limits } from '../core/limits'
import { fromBase64, toBase64Url } from './base64'
import { acceptText, unwrapped } from './input'
import { readProposal, type SharedProposal, writeProposal } from './proposal'

// No host serves this scheme, and the content is in the fragment, which a browser never sends.
const prefix = 'web+shards:proposal#'
const deflatedMark = 'z.'

/** Shards 0.3 reads only plain links, so one stays plain while it fits a chat message with words around it. */
const longestPlain = 1500
/** Deflate packs at most about 1,000 to 1, so one step cannot run far past the limit. */
const inflateStep = 4096

const checksumOf = (bytes: Uint8Array): string => keccak256(bytes).slice(2, 10)

export const isLink = (text: string): boolean => text.includes('web+shards:')

function pack(bytes: Uint8Array): string {
  const content = toBase64Url(bytes)
  return `${content.length}.${checksumOf(bytes)}.${content}`
}

/** A memo's receiver is in the call data too. Spelled as it is there, it deflates to a few bytes. */
function withLowerCaseMemos(proposal: SharedProposal): SharedProposal {
  const memos = proposal.context?.memos?.map((memo) => ({ ...memo, to: memo.to.toLowerCase() as Address }))
  return { ...proposal, context: { ...proposal.context, memos } }
}

const bytesOf = (proposal: SharedProposal): Uint8Array => new TextEncoder().encode(writeProposal(proposal))

/** The prefix, a mark if the content is deflated, the content's length, its checksum, and the content in base64url. */
export function writeLink(proposal: SharedProposal): string {
  const plain = prefix + pack(bytesOf(proposal))
  if (plain.length <= longestPlain) return plain
  return prefix + deflatedMark + pack(deflateSync(bytesOf(withLowerCaseMemos(proposal)), { level: 9 }))
}

function inflate(bytes: Uint8Array): Uint8Array {
  const parts: Uint8Array[] = []
  let size = 0
  const stream = new Inflate((part) => {
    parts.push(part)
    size += part.length
  })
  try {
    for (let at = 0; at < bytes.length && size <= limits.fileBytes; at += inflateStep)
      stream.push(bytes.subarray(at, at + inflateStep), at + inflateStep >= bytes.length)
  } catch (cause) {
    throw invalid('This link is damaged: it cannot be unpacked. Ask for the file.', cause)
  }
  if (size > limits.fileBytes)
    throw invalid(`This link unpacks to more than the limit of ${limits.fileBytes / 1_000_000} MB.`)
  return concatBytes(parts)
}

/** Finds the link among other words, and through the line breaks that chats and mail put into it. */
export function readLink(given: string): SharedProposal {
  const text = acceptText(given)
  if (!isLink(text)) throw invalid('There is no Shards link in this text. One begins with "web+shards:".')
  const [, isDeflated, length, checksum, rest = ''] =
    /web\+shards:proposal#(z\.)?(\d+)\.([0-9a-f]{8})\.([\w-]*)/.exec(unwrapped(text)) ?? []
  if (!length || rest.length < Number(length))
    throw invalid(
      `This link is cut off${length ? `: it has ${rest.length} of its ${length} characters` : ''}. Copy it again, or ask for the file.`,
    )
  const bytes = fromBase64(rest.slice(0, Number(length)))
  if (checksumOf(bytes) !== checksum)
    throw invalid('This link is cut off or was changed on the way. Copy it again, or ask for the file.')
  return readProposal(parseJson(new TextDecoder().decode(isDeflated ? inflate(bytes) : bytes)))
}
