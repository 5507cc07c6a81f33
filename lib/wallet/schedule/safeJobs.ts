import type { Engine } from '../engine'
import { pollChain, pollQueue } from '../safes/pollSafe'
import type { Job } from './job'

/** Keeps a Safe fresh. These are two jobs, so that a slow backend does not hold up the chain. */
export const safeJobs = (
  engine: Engine,
  id: string,
  timing: Pick<Job, 'every' | 'delay' | 'alarm'>,
): Job[] => [
  { name: 'Reading a Safe', about: id, ...timing, run: () => pollChain(engine, id) },
  { name: 'Reading the queue', about: id, ...timing, run: () => pollQueue(engine, id) },
]
