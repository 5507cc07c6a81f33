import { expect, test } from 'vitest'
import { rowOf, summarise } from '../bench/summary'

const rowFor = (...runs: [ours: number, baseline: number][]) =>
  rowOf(summarise(runs.map(([ours, baseline]) => [{ name: 'load', ours, baseline, target: 0.2 }]))[0])

test('a line is met only if the median of its runs is, and gives their spread', () => {
  expect(rowFor([1, 10], [3, 10], [3, 20])).toBe('| load | 3 | 20 | 0.15 | 0.2 | yes | 0.1 to 0.3 |')
  expect(rowFor([1, 10], [3, 10], [5, 20])).toBe('| load | 5 | 20 | 0.25 | 0.2 | no | 0.1 to 0.3 |')
})

test('a line that misses in half of its runs, or whose baseline is noise, is not met', () => {
  expect(rowFor([1, 10], [3, 10])).toContain('| no |')
  expect(rowFor([1, -1])).toContain('| no |')
})
