import { minute, second } from '../../core/constants'
import { unique } from '../../core/lists'
import { safeIdOf } from '../../safe/state'
import { type Engine, enabledChains } from '../engine'
import { awaitsFinality, confirmOutcomes } from '../proposals/confirmOutcomes'
import { pollSafes } from '../safes/pollSafe'
import { isUntidy, tidyStore } from '../tidyStore'
import { awaitedJobs } from './awaited'
import { alarmPeriods, type Duty } from './job'
import { limitJobs } from './limitJobs'
import { watchedJobs } from './watched'

const enabledIds = (engine: Engine): number[] => enabledChains(engine).map(({ id }) => id)

/** Push needs Safe's own Firebase project, so Shards asks by itself. */
const newsJobs: Duty = (engine) => {
  const chains = enabledIds(engine)
  const safes = engine.store.safes.all().filter(({ notify, chainId }) => notify && chains.includes(chainId))
  const every = alarmPeriods.notifications * minute
  const run = (): Promise<void> => pollSafes(engine, safes)
  return safes.length > 0
    ? [{ name: 'Looking for news', every, delay: every, alarm: 'notifications', run }]
    : []
}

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
  finalityJobs,
  tidyingJobs,
]
