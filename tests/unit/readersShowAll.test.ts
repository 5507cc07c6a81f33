import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ownReaders, standardReaders } from '../../lib/safe/readers/builtIn'
import { call } from '../../lib/safe/transactions'
import { parseTypedData } from '../../lib/safe/typedData'
import { reviewCall, reviewTyped, safe } from '../support/offlineSources'
import { marks, sampleCalls, sampleMessages } from '../support/readerSamples'

const drawn = <T>(values: fc.Arbitrary<T>) => fc.sample(fc.noBias(values), { seed: 18, numRuns: 200 })
// Only the middle of an address changes, which a shortened one would hide.
const middles = drawn(fc.stringMatching(/^[0-9b-f]{8}$/))
const amounts = drawn(fc.integer({ min: 1, max: 2 ** 30 }))

const changes = {
  party: (old: string, index: number) => `${old.slice(0, 16)}${middles[index]}${old.slice(24)}`.toLowerCase(),
  amountInHex: (_: string, index: number) => amounts[index].toString(16).padStart(8, '0'),
  amountInJson: (_: string, index: number) => String(amounts[index]),
}

/** The marked values whose change leaves the shown calls as they were. */
async function hiddenIn(text: string, kinds: (keyof typeof marks)[], review: (text: string) => Promise<any>) {
  const { calls } = await review(text)
  expect(calls[0].reading).toBe('words')
  const hidden: string[] = []
  for (const kind of kinds)
    for (const [index, { 0: old, index: at }] of [...text.matchAll(marks[kind])].entries()) {
      const changed = await review(
        text.slice(0, at) + changes[kind](old, index) + text.slice(at + old.length),
      )
      if (JSON.stringify(changed.calls) === JSON.stringify(calls)) hidden.push(`${kind} at ${at}`)
    }
  return hidden
}

test.each(sampleCalls)('changing a party or an amount changes the reading of $name', async ({ to, data }) => {
  expect(
    await hiddenIn(data, ['party', 'amountInHex'], (changed) => reviewCall({ to, data: changed })),
  ).toEqual([])
})

test.each(sampleMessages)(
  'changing a party or an amount changes the reading of typed $name',
  async ({ json }) => {
    expect(
      await hiddenIn(json, ['party', 'amountInJson'], (changed) => reviewTyped(JSON.parse(changed))),
    ).toEqual([])
  },
)

test('every built-in reader has a sample', () => {
  const scene: any = {
    account: safe,
    chainId: 1,
    addressFrom: () => undefined,
    tokenAt: () => ({ standard: 'erc20', symbol: 'WETH', decimals: 18 }),
  }
  const unsampled = [...ownReaders, ...standardReaders].filter(
    (reader) =>
      !sampleCalls.some(({ to, data }: any) => reader.readCall?.(call(to, data), scene)) &&
      !sampleMessages.some(({ json }) => reader.readTypedData?.(parseTypedData(JSON.parse(json)), scene)),
  )
  expect(unsampled.map(({ source }) => source)).toEqual([])
})
