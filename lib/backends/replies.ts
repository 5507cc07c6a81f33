import * as z from 'zod/mini'
import { orElse } from '../core/schemas'
import type { Message } from '../safe/messages'
import { parseTypedData } from '../safe/typedData'

export const optional = <T>(schema: z.ZodMiniType<T>): z.ZodMiniType<T | undefined> =>
  orElse(schema, undefined)
export const decimals = z.int().check(z.gte(0), z.lte(255))

/** One bad item costs only itself. */
export const readEach = <T>(schema: z.ZodMiniType<T>, items: readonly unknown[]): T[] =>
  items.flatMap((item) => schema.safeParse(item).data ?? [])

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
