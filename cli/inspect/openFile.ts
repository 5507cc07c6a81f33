import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { buffer } from 'node:stream/consumers'
import { limits } from '../../lib/core/limits'
import { type Examined, examine } from '../../lib/formats/inspect'
import { assertFileSize } from '../../lib/formats/text'

export async function openFile(path: string): Promise<Examined> {
  assertFileSize((await stat(path)).size)
  // A pipe tells no size, so no more is read than one byte past the limit.
  return examine(await buffer(createReadStream(path, { end: limits.fileBytes })))
}
