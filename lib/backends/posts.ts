import { failure } from '../core/errors'
import type { Proposal } from '../domain/proposals'
import type { Message } from '../safe/messages'
import type { TypedData } from '../safe/typedData'

export function messageToPost(message: Message): string | TypedData {
  if (message.kind === 'text') return message.text
  if (message.kind === 'typed') return message.typedData
  throw failure('unsupported', 'Backends take only text and typed data. Share this one by link or file.')
}

/** At most 188 characters of JSON, which leaves the gateway room for its own fields. */
export function originToPost({ context }: Proposal): string {
  const full = JSON.stringify({ url: context.site?.origin, name: 'Shards' })
  return full.length <= 188 ? full : JSON.stringify({ name: 'Shards' })
}
