import { minute, second } from '../../core/constants'
import { unique } from '../../core/lists'
import { safeIdOf } from '../../safe/state'
import { type Engine, enabledChains } from '../engine'
import { awaitsFinality, confirmOutcomes } from '../proposals/confirmOutcomes'
import { isUntidy, tidyStore } from '../tidyStore'
import { awaitedJobs } from './awaited'
import type { Duty } from './job'
import { limitJobs } from './limitJobs'
import { newsJobs, watchdogJobs } from './watchdogJobs'
import { watchedJobs } from './watched'

const enabledIds = (engine: Engine): number[] => enabledChains(engine).map(({ id }) => id)

/** They have no alarm, and rest for longer than the browser lets a worker idle, so they never keep it awake. */
const finalityJobs: Duty = (engine) => {
  const chains = enabledIds(engine)
  const { proposals, safes } = engine.store
  const unsure = proposals.all().filter((each) => awaitsFinality(each) && chains.includes(each.chainId))
  return unique(unsure.map(safeIdOf))
    .filter((id) => safes.get(id))
    .map((id) => ({
      name: 'Confirming an outcome',
      about: id,
      every: 2 * minute,
      delay: 15 * second,
      run: () => confirmOutcomes(engine, id),
    }))
}

/** What storage refused is only in the browser's memory, so the worker is woken to try that again. */
const tidyingJobs: Duty = (engine) => {
  const alarm = engine.store.unsaved.all().length > 0 ? 'watch' : undefined
  const run = (): Promise<void> => tidyStore(engine)
  return isUntidy(engine)
    ? [{ name: 'Tidying the store', every: 10 * second, delay: second, alarm, run }]
    : []
}

/** All that Shards does by the clock. */
export const duties: readonly Duty[] = [
  awaitedJobs,
  limitJobs,
  watchedJobs,
  newsJobs,
  watchdogJobs,
  finalityJobs,
  tidyingJobs,
]
