import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { invalid } from '../../lib/core/errors'
import { asRecord } from '../../lib/core/json'
import { limits } from '../../lib/core/limits'
import { assertFileSize } from '../../lib/formats/input'
import { type Examined, examine } from '../../lib/formats/inspect'
import type { Surroundings } from '../../lib/formats/surroundings'

/** A link can stand in place of a file's path. */
export async function openFile(path: string, around?: Surroundings): Promise<Examined> {
  if (/^(web\+shards:|https?:\/\/)/.test(path)) return examine(Buffer.from(path), around)
  const found = await stat(path).catch((cause: unknown) => {
    throw asRecord(cause).code === 'ENOENT' ? invalid(`There is no file ${path}.`, cause) : cause
  })
  if (found.isDirectory()) throw invalid(`${path} is a folder. Name a file in it.`)
  assertFileSize(found.size)
  // A pipe tells no size, so no more is read than one byte past the limit.
  return examine(await buffer(createReadStream(path, { end: limits.fileBytes })), around)
}
