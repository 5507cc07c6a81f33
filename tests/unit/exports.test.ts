import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { expect, test } from 'vitest'

test('every export of the first release is still where it was', async () => {
  const released = JSON.parse(readFileSync('tests/fixtures/exports-1.json', 'utf8'))
  for (const [path, names] of Object.entries<string>(released))
    expect(Object.keys(await import(resolve(`${path}.ts`))), path).toEqual(
      expect.arrayContaining(names.split(' ')),
    )
})

test('the entry and the released paths resolve by the name of the package', () => {
  const program = `
    import { hashesOf } from 'shards'
    import { hashesOf as byPath } from 'shards/lib/safe/hashes'
    import { hashesOf as byFile } from 'shards/lib/safe/hashes.ts'
    console.log(typeof hashesOf, hashesOf === byPath, hashesOf === byFile)`
  const output = execFileSync(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', program])
  expect(String(output).trim()).toBe('function true true')
})
