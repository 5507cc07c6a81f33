import * as z from 'zod/mini'
import { messageOf } from '../core/errors'
import { parseReply } from '../core/replies'
import type { Page } from '../domain/backend'

const pageSchema = z.object({ next: z.nullish(z.string()), results: z.array(z.unknown()) })

const mostPages = 10

/** Takes one parameter from the `next` URL and never its host, which a lying server could point anywhere. */
export function readPage(reply: unknown, parameter: string): Page<unknown> {
  const { next, results } = parseReply(pageSchema, reply, "The server's reply")
  return { items: results, cursor: new URLSearchParams(next?.split('?')[1]).get(parameter) ?? undefined }
}

/** `cut` says why there is more than `items`. A failure after the first page keeps what was read. */
export async function readSomePages(
  fetchPage: (cursor: string | undefined) => Promise<Page<unknown>>,
): Promise<{ items: unknown[]; cut?: string; error?: unknown }> {
  const items: unknown[] = []
  let cursor: string | undefined
  for (let pages = 0; pages < mostPages; pages++)
    try {
      const page = await fetchPage(cursor)
      items.push(...page.items)
      if (!page.cursor || page.cursor === cursor) return { items }
      cursor = page.cursor
    } catch (error) {
      if (pages === 0) throw error
      return { items, cut: messageOf(error), error }
    }
  return { items, cut: `It is longer than the ${mostPages} pages that Shards reads.` }
}

export async function readPages(
  fetchPage: (cursor: string | undefined) => Promise<Page<unknown>>,
): Promise<unknown[]> {
  const { items, error } = await readSomePages(fetchPage)
  if (error) throw error
  return items
}
