// npm run -s inspect -- FILE...
import { readFile, stat } from 'node:fs/promises'
import { resolve } from 'node:path'
import { messageOf } from '../lib/core/errors'
import { toJson } from '../lib/core/json'
import { inspect } from '../lib/formats/inspect'
import { assertFileSize } from '../lib/formats/text'

const files = process.argv.slice(2)

if (files.length === 0) {
  console.error('Usage: npm run -s inspect -- FILE...')
  process.exitCode = 2
}

for (const file of files) {
  try {
    // npm runs scripts in the project's folder, but the user means their own.
    const path = resolve(process.env.INIT_CWD ?? '.', file)
    assertFileSize((await stat(path)).size)
    console.log(toJson(await inspect(await readFile(path))))
  } catch (error) {
    console.log(toJson({ error: messageOf(error) }))
    process.exitCode = 1
  }
}
