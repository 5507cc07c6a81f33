import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { testTitles } from '../support/testTitles'

test('every row of the specification names tests by their whole titles', () => {
  const rows = readFileSync('docs/spec.md', 'utf8')
    .split('\n')
    .filter((line) => line.startsWith('| ') && !line.startsWith('| Requirement'))
  expect(rows.length).toBeGreaterThan(50)
  for (const row of rows)
    for (const reference of row.split('|')[2].trim().split('<br>')) {
      const [, file, title] = /^`([\w/.]+\.ts)`: “(.+)”$/.exec(reference) ?? []
      expect(file, row).toBeDefined()
      expect.soft(testTitles(readFileSync(`tests/${file}`, 'utf8')), reference).toContain(title)
    }
})

test('a comment, a string and a skipped test give no title', () => {
  const source = `
    // test('commented', () => {})
    const text = "test('quoted', () => {})"
    test.skip('skipped', () => {})
    describe.each([1])('outer %s', () => test.each([2])('inner %s', () => {}))
    test('plain', () => {})`
  expect(testTitles(source)).toEqual(['outer %s › inner %s', 'plain'])
})
