import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { testTitles } from '../support/testTitles'

const rowsOf = (page: string) =>
  readFileSync(page, 'utf8')
    .split('\n')
    .filter((line) => line.startsWith('| ') && !/^\| (Requirement|Claim|Code) /.test(line))

const isRisk = (row: string) => /^\| `[a-z-]+` \| (Grave|Caution|Note)/.test(row)

const textUnder = (...folders: string[]) =>
  folders
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file}`),
    )
    .filter((file) => file.endsWith('.ts'))
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n')

test.each([
  ['tests/requirements.md', 50],
  ['docs/security.md', 15],
])('every claim of %s names tests by their whole titles', (page, least) => {
  const rows = rowsOf(page).filter((row) => !isRisk(row))
  expect(rows.length).toBeGreaterThan(least)
  for (const row of rows)
    for (const reference of row.split('|')[2].trim().split('<br>')) {
      const [, file, title] = /^`([\w/.]+\.ts)`: “(.+)”$/.exec(reference) ?? []
      expect(file, row).toBeDefined()
      expect.soft(testTitles(readFileSync(`tests/${file}`, 'utf8')), reference).toContain(title)
    }
})

test('docs/security.md has a row for each risk in the source, and a test expects each', () => {
  const listed = rowsOf('docs/security.md')
    .filter(isRisk)
    .map((row) => row.split('`')[1])
  const made = textUnder('lib/safe', 'lib/domain', 'lib/wallet/review', 'cli').matchAll(
    /(?:grave|caution|note|make)\)?\(\s*'([a-z-]+)'/g,
  )
  expect(listed.toSorted()).toEqual([...new Set(Array.from(made, ([, code]) => code))].sort())
  const tests = textUnder('tests/chain', 'tests/unit')
  expect(listed.filter((code) => !new RegExp(`'((grave|caution|note) )?${code}'`).test(tests))).toEqual([])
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

test('every link in the manual leads to a file, and to a heading in it', () => {
  const anchorsOf = (page: string) =>
    Array.from(readFileSync(page, 'utf8').matchAll(/^#+ (.+)$/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    )
  const pages = [
    'README.md',
    ...readdirSync('docs')
      .filter((name) => name.endsWith('.md'))
      .map((name) => `docs/${name}`),
  ]
  const links = pages.flatMap((page) =>
    Array.from(
      readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g),
      ([, path, anchor]) => ({
        page,
        target: path ? join(dirname(page), path) : page,
        anchor,
      }),
    ),
  )
  expect(links.length).toBeGreaterThan(50)
  expect(
    links.filter(
      ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
    ),
  ).toEqual([])
})
