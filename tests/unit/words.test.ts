import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { parseSync, Visitor } from 'vite'
import { expect, test } from 'vitest'
import * as z from 'zod/mini'
import { builtInChains } from '../../lib/core/chains'
import { fromErrorReport, toErrorReport } from '../../lib/core/errors'
import { parseJson } from '../../lib/core/json'
import { findJsonFault } from '../../lib/core/jsonFault'
import { parse } from '../../lib/core/schemas'
import { parseChain } from '../../lib/domain/settings'
import { readBatch } from '../../lib/formats/batch'
import { readAbi } from '../../lib/safe/foreignCalls'
import { isWorthRetrying } from '../../lib/ui/state/answer'

const banned = /\b(mend(s|ed|ing)?|coins?|backends?)\b|\b[a-z]+[A-Z]\w*\.\d/i
/** A kind, a key, a route or an import, which no user reads. */
const isCode = (text: string) => /^[a-z][a-z-]*$|^\.{0,2}\/\S*$/.test(text)

function bannedIn(file: string, source: string) {
  const found: string[] = []
  const check = (text: string, { start }: { start: number }) =>
    void (
      banned.test(text) && found.push(`${file}:${source.slice(0, start).split('\n').length} ${text.trim()}`)
    )
  new Visitor({
    Literal: (node) =>
      void (typeof node.value === 'string' && !isCode(node.value) && check(node.value, node)),
    TemplateElement: (node) => check(node.value.raw, node),
    JSXText: (node) => check(node.value, node),
  }).visit(parseSync(file, source).program)
  return found
}

test('no text in the product uses a word that a treasurer would not', () => {
  const files = ['lib', 'cli', 'entrypoints']
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file}`),
    )
    .filter((file) => /(?<!generated)\.tsx?$/.test(file))
  expect(files.length).toBeGreaterThan(500)
  expect(files.flatMap((file) => bannedIn(file, readFileSync(file, 'utf8')))).toEqual([])
})

test('the search for such words reads strings, templates and markup, but no comment or key', () => {
  const source = `// mend it
    const kind = 'no-backend', a = 'Backends', b = \`the coin \${kind}\`, c = <p>Mend it</p>, d = 'rpcUrls.0 is bad'`
  expect(bannedIn('a.tsx', source)).toEqual([
    'a.tsx:2 Backends',
    'a.tsx:2 the coin',
    'a.tsx:2 Mend it',
    'a.tsx:2 rpcUrls.0 is bad',
  ])
})

test.each([
  ['', 'Line 1, column 1: it is empty'],
  ['{\n "a": "cut', 'Line 2, column 7: the quotation mark that opens here is never closed'],
  [
    '{\r\n "a": "b,\r\n "c": 1}',
    'Line 2, column 7: the quotation mark that opens here is not closed on its line',
  ],
  ['{"a": [1, 2\n', 'Line 1, column 12: the text ends too soon'],
  ['[1,\n2,\n]', "Line 3, column 1: no comma may stand before ']'"],
  ['{"a": 1\n "b": 2}', "Line 2, column 2: a comma or '}' should come here"],
  ['{a: 1}', "Line 1, column 2: a name in double quotation marks should come here, not 'a'"],
  ['{"a": 0x12}', 'Line 1, column 7: a value, such as a number'],
  ['["C:\\dir"]', 'Line 1, column 5: a backslash'],
  ['[90071992547409930001, oops]', 'Line 1, column 24: a value'],
  ['{} {}', 'Line 1, column 4: nothing more should come here'],
])('the fault in the JSON %j is told by its line and column', (text, message) => {
  expect(() => parseJson(text)).toThrow(`This is not valid JSON. ${message}`)
})

test('a fault is found in exactly the texts that the engine refuses', () => {
  const piece = fc.constantFrom('', ...'[]{}:,"\\ \n\t01-.eux')
  fc.assert(
    fc.property(fc.json({ maxDepth: 3 }), fc.nat(), fc.nat(2), piece, (json, place, length, insert) => {
      const at = place % (json.length + 1)
      const text = json.slice(0, at) + insert + json.slice(at + length)
      if (findJsonFault(text)) expect(() => JSON.parse(text)).toThrow()
      else JSON.parse(text)
    }),
    { numRuns: 5000 },
  )
})

test('an object that poses as a list or as text is refused, and crashes nothing', () => {
  const fake = { length: { toString: 1 } }
  for (const schema of [z.array(z.unknown()), z.string()])
    expect(() => parse(schema.check(z.maxLength(3)), fake, 'The file')).toThrow(
      'The file has a value of the wrong type.',
    )
})

function refusalOf(read: () => unknown) {
  try {
    read()
  } catch (error) {
    const { message, spot } = fromErrorReport(toErrorReport(error))
    return { message, ...spot }
  }
}

test("a network's fault has the form's label, and keeps its field and line on the way to the screen", () => {
  const [chain] = builtInChains
  expect(refusalOf(() => parseChain({ ...chain, rpcUrls: ['https://a.test', 'b.test'] }))).toEqual({
    message: 'Nodes: line 2 must be an http, https, ws or wss URL.',
    field: 'rpcUrls',
    line: 2,
  })
  expect(refusalOf(() => parseChain({ ...chain, shortName: ' ' }))).toEqual({
    message: 'Address prefix must not be empty.',
    field: 'shortName',
  })
})

test("a file's fault names its call, entry or line, counted from 1", () => {
  const to = `0x${'11'.repeat(20)}`
  expect(() => readBatch({ chainId: 1, transactions: [{ to }, {}] })).toThrow(
    'Call 2, its entry: to is missing.',
  )
  expect(() => readBatch({ chainId: 1, transactions: 'none' })).toThrow('transactions must be a list.')
  expect(() => readAbi([{ type: 'function', name: 'f', inputs: [{ type: 5 }] }])).toThrow(
    'Entry 1 of the ABI: inputs, item 1, type must be text.',
  )
  expect(refusalOf(() => readAbi('struct A { uint a; }\nf(A a)\n\ng(adress to)'))).toMatchObject({
    message: expect.stringContaining("Line 4: 'g(adress to)' is no signature"),
    line: 4,
  })
})

test('trying again is offered for a passing failure, and not for one that only the user can end', () => {
  expect((['node-unreachable', 'rate-limited', 'lost-contact'] as const).every(isWorthRetrying)).toBe(true)
  expect((['no-backend', 'invalid-input', 'unsupported'] as const).some(isWorthRetrying)).toBe(false)
})
