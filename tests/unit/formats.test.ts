import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { Interface } from 'ethers'
import { describe, expect, test } from 'vitest'
import { parseJson, toJson } from '../../lib/core/json'
import { readAddressBook, readSafeWalletExport, writeAddressBook } from '../../lib/formats/addressBook'
import { readBatch, writeBatch } from '../../lib/formats/batch'
import { inspect } from '../../lib/formats/inspect'
import { planPayouts } from '../../lib/formats/payoutPlan'
import { readPayouts, readRows, readSheet } from '../../lib/formats/payouts'
import { writeProposal } from '../../lib/formats/proposal'
import { call, toTransaction } from '../../lib/safe/transactions'
import { expectedIn, hasSamples, readSample, samples } from '../support/samples'

const to = '0x9fC3dc011b461664c835F2527fffb1169b3C213e'
const token = '0x6B175474E89094C44Da98b954EedeAC495271d0F'
const inspected = (bytes): Promise<any> =>
  inspect(bytes).then(
    (result) => JSON.parse(toJson(result)),
    ({ message }) => ({ error: message }),
  )

describe.runIf(hasSamples)('the outside samples', () => {
  for (const folder of ['hashes', 'batches', 'payouts', 'address-books'])
    for (const [name, expected] of expectedIn(folder))
      test(`${folder}/${name} gives its expected result`, async () => {
        expect(await inspected(readFileSync(`${samples}/${folder}/${name}`))).toMatchObject(
          expected.error ? { error: expect.any(String) } : expected,
        )
      })

  for (const folder of ['reported-files', 'foundry'])
    for (const [name, { warns, ...expected }] of expectedIn(folder))
      test(`${folder}/${name} gives its expected result`, async () => {
        const result = await inspected(readFileSync(`${samples}/${folder}/${name}`))
        expect(result).toMatchObject(expected.error ? { error: expect.any(String) } : expected)
        if (warns) expect(result.warnings.length).toBeGreaterThan(0)
      })

  test("some real batches' checksums are found valid, and none after an edit", () => {
    const files = expectedIn('batches')
      .filter(([, { error }]) => !error)
      .map(([name]) => readSample(`batches/${name}`))
      .filter(({ meta }) => meta?.checksum)
    const isValid = (file) => !readBatch(file).warnings.join().includes('checksum')
    expect([files.some(isValid), files.some((file) => isValid({ ...file, createdAt: 1 }))]).toEqual([
      true,
      false,
    ])
  })
})

test('the inspect command prints a line for each file, and fails if one is refused', () => {
  const { stdout, status } = spawnSync(
    process.execPath,
    ['--import', 'tsx', 'scripts/inspect.ts', 'LICENSE', 'tsconfig.json'],
    { encoding: 'utf8' },
  )
  expect([
    stdout
      .trim()
      .split('\n')
      .map((line) => Object.keys(JSON.parse(line))),
    status,
  ]).toEqual([[['error'], ['error']], 1])
})

describe('payouts', () => {
  const amounts = (delimiter, ...cells) =>
    readPayouts(
      [`receiver${delimiter}amount`, ...cells.map((cell) => `${to}${delimiter}${cell}`)].join('\r\n'),
    ).rows.map(({ amount }) => amount)

  test.each([
    [',', ['1.234', '"1,234.50"', '1.5E-05', '007.10'], ['1.234', '1234.5', '0.000015', '7.1']],
    [';', ['1,234', '0,5', '1.000.000', '1\u00a0234,5'], ['1.234', '0.5', '1000000', '1234.5']],
    ['\t', ['1,234', '2.5', '0.75', "1'000"], ['1234', '2.5', '0.75', '1000']],
  ])('with %j, %j are %j', (delimiter, cells, expected) =>
    expect(amounts(delimiter, ...cells)).toEqual(expected),
  )

  test.each([
    [';', '1,234', 'ambiguous'],
    [';', '1.234', 'ambiguous'],
    [',', '"1,234"', 'ambiguous'],
    [',', '12,5', 'more cells'],
    [',', '-1', 'negative'],
    [',', '"1', 'quotation mark'],
  ])('with %j, %s is refused as %s', (delimiter, cell, reason) =>
    expect(() => amounts(delimiter, cell)).toThrow(new RegExp(`^Line 2: .*${reason}`)),
  )

  test('a file as a spreadsheet saves it reads as the clean one, and every bad row is listed by its line', async () => {
    const messy = `\ufeffMarch payroll;;\r\n\r\n Amount ;Token Address;RECEIVER\r\n;;\r\n2,5;${token.toLowerCase()};${to}\r\n`
    expect(await inspected(Buffer.from(messy, 'utf16le'))).toEqual(
      await inspected(Buffer.from(`token_address,receiver,amount\n${token},${to},2.5`)),
    )
    expect(() => readPayouts(`${messy}x;;${to}\r\n1;;${to.replace('fC', 'Fc')}`)).toThrow(
      /^Line 6: .*\nLine 7: .*checksum/,
    )
    expect(() => readPayouts(`asset,receiver,amount\n${token},${to},1`)).toThrow('seems to name the token')
    expect(() => readPayouts(`receiver,amount\n${`${to},1\n`.repeat(5001)}`)).toThrow('limit of 5000')
  })

  test('more decimals than the token has is an error, and repeats and totals are found', () => {
    const rows = readRows(
      readSheet(
        `token,to,value\n${['1', '0.0000001', '2'].map((amount) => `${token},${to},${amount}`).join('\n')}`,
      ),
    )
    const plan = planPayouts(rows, {
      tokens: { [token]: { standard: 'erc20', symbol: 'T', decimals: 6 } },
      held: {},
      addresses: {},
      coinDecimals: 18,
      gasBudget: 0n,
    })
    expect(plan).toMatchObject({
      rows: [{}, { problem: expect.stringContaining('has only 6') }, { repeats: 2 }],
      totals: [{ amount: 3_000_000n, held: 0n }],
    })
  })
})

test('batch arguments in any spelling encode as ethers encodes the clean ones', () => {
  const abi = new Interface([
    'function f((bool on, uint256[] amounts)[] items, address[] who, string note, int8)',
  ])
  const { inputs } = JSON.parse(abi.formatJson())[0]
  const dataOf = (values) =>
    readBatch(
      parseJson(
        `{"chainId":1,"transactions":[{"to":"${to}","contractMethod":${toJson({ name: 'f', inputs })},"contractInputsValues":${values}}]}`,
      ),
    ).calls[0].data
  const expected = abi.encodeFunctionData('f', [[[false, [2n ** 70n + 1n]]], [to], '[a, b]', -3])
  expect(dataOf(`{"items":[["false",[${2n ** 70n + 1n}]]],"who":"['${to}']","note":"[a, b]","3":-3}`)).toBe(
    expected,
  )
  expect(
    dataOf(
      `{"items":"[[False, [ ${2n ** 70n + 1n} ]]]","who":"[${to.toLowerCase()}]","note":"[a, b]","3":"-3"}`,
    ),
  ).toBe(expected)
  const keyed = JSON.stringify(`[{"amounts": [${2n ** 70n + 1n}], "on": "false"}]`)
  expect(dataOf(`{"items":${keyed},"who":["${to}"],"note":"[a, b]","3":-3}`)).toBe(expected)
  expect(() => dataOf(`{"items":"[]","who":"[]","note":"","3":"128"}`)).toThrow(
    "Call 1, field '3': 128 does not fit in int8.",
  )
})

test('a call that cannot be encoded never becomes one with empty data', () => {
  const transaction = {
    to,
    data: '0x',
    contractMethod: { name: 'f', inputs: [{ name: 'a', type: 'address' }] },
    contractInputsValues: { a: '' },
  }
  expect(() => readBatch({ chainId: 1, transactions: [transaction] })).toThrow("Call 1, field 'a'")
})

test('a proposal whose numbers are all text reads the same', async () => {
  const text = writeProposal({
    chainId: 1,
    safe: to,
    safeVersion: '1.4.1',
    payload: { kind: 'transaction', transaction: toTransaction(call(to), 0n) },
    signatures: [],
  })
  expect(await inspected(Buffer.from(text.replace(/:(\d+)/g, ':"$1"')))).toEqual({
    ...(await inspected(Buffer.from(text))),
    kind: 'proposal',
  })
})

test('what Shards exports it reads back, and a name that looks like a formula stays text', () => {
  const entries = ['=1+1', "'+x", 'a, "b"'].map((name, index) => ({
    address: to,
    name,
    chainId: index + 1,
  })) as any
  expect(writeAddressBook(entries)).toContain(`"'=1+1"`)
  expect(readAddressBook(writeAddressBook(entries)).entries).toEqual(entries)
  const calls = [call(to, '0x12', 2n ** 200n)]
  expect(readBatch(parseJson(writeBatch({ chainId: 1, safe: to }, 'Name', calls, 0)))).toMatchObject({
    calls,
    warnings: [],
  })
})

test.each([
  ['1 100 137', [1, 100, 137]],
  ['"1, 10"', [1, 10]],
  ['"1,137"', [1, 137]],
  ['11 155 111', [11155111]],
  ['"11,155,111"', [11155111]],
  ['"31,337"', [31337]],
  ['31 337', [31337]],
  ['"1,0"', [1]],
])("an address book's chain cell %s names the chains %j", (cell, chains) =>
  expect(
    readAddressBook(`address,name,chainId\n${to},Ann,${cell}`).entries.map(({ chainId }) => chainId),
  ).toEqual(chains),
)

test("a bad address in Safe{Wallet}'s export is refused with its contact's name", () =>
  expect(() =>
    readSafeWalletExport({ version: '2.0', data: { addressBook: { 1: { [to]: 'Ann', '0x12': 'Bob' } } } }),
  ).toThrow("'0x12', named 'Bob', must be an address"))

test('an address book whose name begins with a digit is not taken for payouts with no header', async () =>
  expect(await inspected(Buffer.from(`address,name,chainId\n${to},1inch,1`))).toMatchObject({
    entries: [{ name: '1inch' }],
  }))

test('a file that comes in the code fence of a chat reads the same, with the same line numbers', async () => {
  const fenced = (text: string) => `\n\`\`\`csv\r\n${text}\r\n\`\`\`\r\n`
  const batch = JSON.stringify({ chainId: 1, transactions: [{ to, value: '5' }] })
  expect(await inspect(Buffer.from(fenced(batch)))).toMatchObject({ calls: [{ to, value: 5n }] })
  expect(readPayouts(fenced(`receiver,amount\n${to},1.5`)).rows).toMatchObject([{ to, amount: '1.5' }])
  expect(() => readPayouts(fenced(`receiver,amount\n${to},x`))).toThrow('Line 4')
})

test.each(['// By Ann\n', '# By Ann\r\n\r\n', '/* By\n * Ann */ '])(
  'JSON under the comment %j is told so',
  async (comment) => {
    const { error } = await inspected(Buffer.from(`${comment}{"chainId": 1, "transactions": []}`))
    expect(error).toContain('has a comment on top')
  },
)

test('a name keeps no control character', async () => {
  const { entries } = await inspected(Buffer.from(`address,name,chainId\n${to},"An\u0000n\u001b\tLee\n",1`))
  expect(entries).toMatchObject([{ name: 'Ann Lee' }])
})

test('a row of ten million commas is refused', async () => {
  const { error } = await inspected(Buffer.from(`receiver,amount\n${to},1${','.repeat(9_900_000)}`))
  expect(error).toBe('Line 2 has more cells than the limit of 16384.')
})
