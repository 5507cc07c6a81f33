import type { Clock } from '../../core/clock'

/** How far `time` is from now. A clock that was put back leaves times in the future, and those are not new. */
export const ageOf = (clock: Clock, time: number): number => Math.abs(clock.now() - time)

export const isRecent = (clock: Clock, time: number | undefined, span: number): boolean =>
  time !== undefined && ageOf(clock, time) < span
