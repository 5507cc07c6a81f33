import { count } from './text'

/** The end of the year 9999. Contracts write "never" as any larger number. */
const latestDate = 253_402_300_799n

export const describeTime = (seconds: bigint): string =>
  seconds > latestDate ? 'no end' : new Date(Number(seconds) * 1000).toUTCString()

const units: [name: string, seconds: bigint][] = [
  ['day', 86_400n],
  ['hour', 3600n],
  ['minute', 60n],
]

/** Exact, in the largest unit that divides it. */
export function describeDuration(seconds: bigint): string {
  if (seconds > latestDate) return 'for ever'
  const [name, length] = units.find(([, each]) => seconds > 0n && seconds % each === 0n) ?? ['second', 1n]
  return count(Number(seconds / length), name)
}
