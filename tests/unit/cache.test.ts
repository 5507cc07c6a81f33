import { expect, test } from 'vitest'
import * as z from 'zod/mini'
import { systemClock } from '../../lib/core/clock'
import { createCache } from '../../lib/storage/cache'

function setUp(shelved = new Map()) {
  const clock = { ...systemClock, time: 10_000_000, now: () => clock.time }
  const cache = createCache(
    { get: async (key) => shelved.get(key), set: async (key, value) => void shelved.set(key, value) },
    clock,
  )
  let loads = 0
  return {
    clock,
    cache,
    read: async () => (await cache.fetch(['k'], 1000, async () => ++loads, z.number())).data,
  }
}

test('an answer is fresh for its time, and no longer when the clock is put back', async () => {
  const { clock, read } = setUp()
  const answers = [await read()]
  for (const step of [999, 1, -3_600_000, 999]) {
    clock.time += step
    answers.push(await read())
  }
  expect(answers).toEqual([1, 1, 2, 3, 3])
})

test.each([
  [{ data: 7, updatedAt: 10_000_000 }, 7],
  [{ data: 'seven', updatedAt: 10_000_000 }, 1],
  [{ data: 7 }, 1],
  [null, 1],
])('the shelved row %j is believed only if it fits', async (row, answer) => {
  expect(await setUp(new Map([['["k"]', row]])).read()).toBe(answer)
})
