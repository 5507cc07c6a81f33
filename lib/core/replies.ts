import type * as z from 'zod/mini'
import { minute, second } from './constants'
import { failure, messageOf } from './errors'
import { parse } from './schemas'

/** As `parse`, for what a server sent: a fault in it is the server's, and not the asker's. */
export function parseReply<T>(schema: z.ZodMiniType<T>, reply: unknown, subject: string): T {
  try {
    return parse(schema, reply, subject)
  } catch (cause) {
    throw failure('bad-reply', messageOf(cause), { cause })
  }
}

const longestPause = 60 * minute

/** The milliseconds that a reply's Retry-After asks for, whether it gives seconds or a date. */
export function retryAfter(headers: Headers): number | undefined {
  const text = headers.get('retry-after') ?? ''
  const asked = /^\d+$/.test(text) ? Number(text) * second : Date.parse(text) - Date.now()
  return Number.isNaN(asked) ? undefined : Math.min(longestPause, Math.max(0, asked))
}
