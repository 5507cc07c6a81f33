import * as z from 'zod/mini'
import { invalid } from '../core/errors'
import { parse } from '../core/schemas'
import type { Page } from '../protocol/backend'
import type { Proposal } from '../protocol/proposals'
import type { Message } from '../safe/messages'
import { parseTypedData, type TypedData } from '../safe/typedData'

const pageSchema = z.object({ next: z.nullish(z.string()), results: z.array(z.unknown()) })

const mostPages = 10

/** Takes one parameter from the `next` URL and never its host, which a lying server could point anywhere. */
export function readPage(reply: unknown, parameter: string): Page<unknown> {
  const { next, results } = parse(pageSchema, reply, "The backend's reply")
  return { items: results, cursor: new URLSearchParams(next?.split('?')[1]).get(parameter) ?? undefined }
}

export async function readPages(
  fetchPage: (cursor: string | undefined) => Promise<Page<unknown>>,
): Promise<unknown[]> {
  const items: unknown[] = []
  let cursor: string | undefined
  for (let pages = 0; pages < mostPages; pages++) {
    const page = await fetchPage(cursor)
    items.push(...page.items)
    if (!page.cursor || page.cursor === cursor) break
    cursor = page.cursor
  }
  return items
}

/** Backends hash a string as UTF-8 text, even when it looks like hex. */
export function readListedMessage(message: unknown): Message | undefined {
  try {
    return typeof message === 'string'
      ? { kind: 'text', text: message }
      : { kind: 'typed', typedData: parseTypedData(message) }
  } catch {
    return undefined
  }
}

export function messageToPost(message: Message): string | TypedData {
  if (message.kind === 'text') return message.text
  if (message.kind === 'typed') return message.typedData
  throw invalid('Backends take only text and typed data. Share this one by link or file.')
}

/** At most 188 characters of JSON, which leaves the gateway room for its own fields. */
export function originToPost({ origins: [url] }: Proposal): string {
  const full = JSON.stringify({ url, name: 'Shards' })
  return full.length <= 188 ? full : JSON.stringify({ name: 'Shards' })
}
