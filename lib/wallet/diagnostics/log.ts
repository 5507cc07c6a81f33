import * as z from 'zod/mini'
import { CodedError, type ErrorKind, errorKinds, isKind, kindOfError, messageOf } from '../../core/errors'
import { shorten } from '../../core/text'
import type { Engine } from '../engine'
import { redact } from './redact'

/** `causes` starts with the error's own message. `count` is how often the same thing has gone wrong. */
const entrySchema = z.object({
  at: z.number(),
  where: z.string(),
  kind: z.enum(errorKinds),
  status: z.optional(z.number()),
  causes: z.array(z.string()),
  count: z.int(),
})

export type LogEntry = z.infer<typeof entrySchema>

const key = ['log']
const mostEntries = 200
const mostCauses = 4
const longestCause = 400

function causesOf(error: unknown): string[] {
  const causes = [messageOf(error)]
  for (let at = error; at instanceof Error && at.cause && causes.length < mostCauses; at = at.cause)
    causes.push(messageOf(at.cause))
  return causes
}

/** Oldest first. The log lives in the cache, so it is gone a day after its last entry. */
export const readLog = async ({ cache }: Engine): Promise<LogEntry[]> =>
  (await cache.peek(key, z.array(entrySchema)))?.data ?? []

/** Keeps an error for "Export diagnostics". It never rejects. A user's "no" is not an error, and is left out. */
export async function logError(engine: Engine, where: string, error: unknown): Promise<void> {
  if (isKind(error, 'rejected')) return
  const entry = {
    at: engine.clock.now(),
    where: shorten(redact(engine, where), 80),
    kind: kindOfError(error),
    status: error instanceof CodedError ? error.status : undefined,
    causes: causesOf(error).map((cause) => shorten(redact(engine, cause), longestCause)),
  }
  // A fault that repeats at every poll takes one line, and so cannot push the others out.
  const isSame = ({ where, causes }: LogEntry): boolean =>
    where === entry.where && causes[0] === entry.causes[0]
  await engine.locks.log(async () => {
    const entries = await readLog(engine)
    const count = (entries.find(isSame)?.count ?? 0) + 1
    await engine.cache.put(
      key,
      [...entries.filter((each) => !isSame(each)), { ...entry, count }].slice(-mostEntries),
    )
  })
}

/** For a `catch` that goes on with nothing. An error of a kind that is not `expected` is logged. */
export const carryOn =
  (engine: Engine, where: string, ...expected: ErrorKind[]) =>
  async (error: unknown): Promise<undefined> => {
    if (!isKind(error, ...expected)) await logError(engine, where, error)
  }
