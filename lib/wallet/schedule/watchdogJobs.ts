import { minute, second } from '../../core/constants'
import type { AddedSafe } from '../../domain/safes'
import { isCheckDue } from '../../domain/watchdog/checkpoints'
import { type Engine, enabledChains } from '../engine'
import { checkAgain, patrol } from '../watchdog/patrol'
import { reviewNewcomers } from '../watchdog/reviewNewcomers'
import { alarmPeriods, type Duty, type Job } from './job'

function reachableSafes(engine: Engine): AddedSafe[] {
  const chains = enabledChains(engine).map(({ id }) => id)
  return engine.store.safes.all().filter(({ chainId }) => chains.includes(chainId))
}

const patrolledSafes = (engine: Engine): AddedSafe[] => reachableSafes(engine).filter(({ notify }) => notify)

/** For the browser's start: anything may have happened while it was closed. */
export const patrolNow = (engine: Engine): Promise<void> => patrol(engine, patrolledSafes(engine))

/** Push needs Safe's own Firebase project, so Shards asks by itself. */
export const newsJobs: Duty = (engine) => {
  const every = alarmPeriods.notifications * minute
  const run = (): Promise<void> => patrolNow(engine)
  return patrolledSafes(engine).length > 0
    ? [{ name: 'Looking for news', every, delay: every, alarm: 'notifications', run }]
    : []
}

/** Whatever has read a Safe or its queue, these follow. One that cannot be done rests long enough for the worker to sleep. */
export const watchdogJobs: Duty = (engine) =>
  reachableSafes(engine).flatMap((safe) => {
    const { id: about } = safe
    const checkpoint = engine.store.checkpoints.get(about)
    const jobs: Job[] = []
    if (checkpoint && (isCheckDue(checkpoint, safe) || checkpoint.waitingSince !== undefined)) {
      const every = checkpoint.blindSince === undefined || checkpoint.waitingSince ? 5 * second : minute
      jobs.push({ name: 'Checking a Safe', about, every, run: () => checkAgain(engine, about) })
    }
    if (checkpoint?.unreviewed.length) {
      const run = (): Promise<void> => reviewNewcomers(engine, about)
      jobs.push({ name: 'Reviewing new proposals', about, every: minute, delay: 2 * second, run })
    }
    return jobs
  })
