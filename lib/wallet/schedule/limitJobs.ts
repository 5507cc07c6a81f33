import { minute, second } from '../../core/constants'
import { isClosed, isOnItsWay } from '../../domain/limitPayments'
import { safeIdOf } from '../../safe/state'
import { enabledChains } from '../engine'
import { settleLimitPayment } from '../limits/settleLimitPayment'
import { ageOf } from './ages'
import type { Duty, Job } from './job'

/** A payment on its way is followed with no screen open. One that has ended is checked while the worker is awake. */
export const limitJobs: Duty = (engine) => {
  const { store, clock } = engine
  const chains = enabledChains(engine).map(({ id }) => id)
  return store.limitPayments
    .all()
    .filter((each) => each.state.step !== 'draft' && !isClosed(each))
    .filter((each) => chains.includes(each.chainId) && store.safes.get(safeIdOf(each)))
    .map((payment): Job => {
      const job = { about: payment.id, run: () => settleLimitPayment(engine, payment) }
      if (!isOnItsWay(payment))
        return { ...job, name: 'Confirming a payment from a limit', every: 2 * minute, delay: 15 * second }
      const every = Math.min(12 * second, Math.max(second, ageOf(clock, payment.createdAt) / 20))
      return { ...job, name: 'Following a payment from a limit', every, alarm: 'watch' }
    })
}
