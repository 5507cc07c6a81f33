// Packs both builds and the sources. Files are in order and carry one date, so the same commit gives the same bytes.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { zipSync } from 'fflate'

const { version } = JSON.parse(readFileSync('package.json', 'utf8'))
// A zip holds local time, so this is the same in every time zone.
const mtime = new Date(2020, 0, 1)

function pack(name: string, folder: string, files: string[]): void {
  const entries = files
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => statSync(join(folder, file)).isFile())
    .sort()
  const bytes = zipSync(Object.fromEntries(entries.map((file) => [file, readFileSync(join(folder, file))])), {
    mtime,
    level: 9,
  })
  const path = `.output/shards-${version}-${name}.zip`
  writeFileSync(path, bytes)
  console.log(`${createHash('sha256').update(bytes).digest('hex')}  ${path}`)
}

for (const browser of ['chrome', 'firefox'])
  pack(
    browser,
    `.output/${browser}-mv3`,
    readdirSync(`.output/${browser}-mv3`, { recursive: true, encoding: 'utf8' }),
  )
pack('sources', '.', execFileSync('git', ['ls-files'], { encoding: 'utf8' }).trim().split('\n'))
