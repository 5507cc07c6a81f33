import { failure } from '../core/errors'
import type { Message } from '../safe/messages'
import type { TypedData } from '../safe/typedData'

export function messageToPost(message: Message): string | TypedData {
  if (message.kind === 'text') return message.text
  if (message.kind === 'typed') return message.typedData
  throw failure(
    'unsupported',
    "Safe's servers take only text and typed data. Share this one by link or file.",
  )
}
