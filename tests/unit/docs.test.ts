import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'

test('every row of the specification names tests that exist', () => {
  const rows = readFileSync('docs/spec.md', 'utf8')
    .split('\n')
    .filter((line) => line.startsWith('| ') && !line.startsWith('| Requirement'))
  expect(rows.length).toBeGreaterThan(50)
  for (const row of rows) {
    const named = [...row.matchAll(/`([\w/.]+\.ts)`: “(.+?)”/g)]
    expect(named.length, row).toBeGreaterThan(0)
    for (const [, file, title] of named)
      expect(readFileSync(`tests/${file}`, 'utf8').includes(title), `${file}: ${title}`).toBe(true)
  }
})
