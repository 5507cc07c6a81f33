import { minute, second } from '../../core/constants'
import { unique } from '../../core/lists'
import type { Watch } from '../../protocol/watch'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'
import { duties } from './duties'
import { type AlarmName, alarmPeriods, type Job } from './job'

/** Timers die with the worker, so the scheduler needs these from the browser. */
export type Alarms = {
  /** From now on these ring, and no others. */
  set(names: readonly AlarmName[]): Promise<unknown>
  /** Puts off the worker's sleep. */
  stayAwake(): Promise<unknown>
}

export type Scheduler = {
  /** Replaces all that one screen is watching. */
  watch(screen: object, watches: readonly Watch[]): void
  ring(alarm: string): void
  /** Resolves when no job is running. */
  idle(): Promise<void>
  stop(): void
}

type Timer = { wait: number; cancel(): void }

/** A run of changes is planned for once. */
const planningDelay = 10
const heartbeat = 20 * second

const paceOf = ({ every = Number.POSITIVE_INFINITY }: Job): number => every

function byKey(jobs: readonly Job[]): Map<string, Job> {
  const merged = new Map<string, Job>()
  for (const job of jobs) {
    const key = `${job.name} ${job.about}`
    const twin = merged.get(key) ?? job
    merged.set(key, {
      ...(paceOf(job) < paceOf(twin) ? job : twin),
      delay: Math.min(job.delay ?? 0, twin.delay ?? 0),
      alarm: job.alarm ?? twin.alarm,
    })
  }
  return merged
}

/** Runs the jobs that the duties list. It goes by timers and never by the date, so setting the clock does not affect it. */
export function startScheduler(engine: Engine, alarms: Alarms): Scheduler {
  const { clock, store } = engine
  const screens = new Map<object, readonly Watch[]>()
  const timers = new Map<string, Timer>()
  const running = new Map<string, Promise<void>>()
  /** The jobs that have run since they were listed. */
  const begun = new Set<string>()
  let jobs = new Map<string, Job>()
  let alarmsSet: string | undefined
  let isPlanDue = false
  let isStopped = false

  function listJobs(): Job[] {
    const watches = [...screens.values()].flat()
    // A worker that slept now would drop a wallet's answer, or the port of a screen that is in view.
    const isNeeded = watches.length > 0 || store.exchanges.all().length > 0
    const beat = { name: 'Staying awake', every: heartbeat, run: alarms.stayAwake }
    return [...duties.flatMap((duty) => duty(engine, watches)), ...(isNeeded ? [beat] : [])]
  }

  function disarm(key: string): void {
    timers.get(key)?.cancel()
    timers.delete(key)
  }

  function run(key: string): void {
    const job = jobs.get(key)
    if (!job || running.has(key)) return
    disarm(key)
    begun.add(key)
    const work = Promise.resolve()
      .then(job.run)
      .catch(carryOn(engine, job.name, 'node-unreachable', 'rate-limited'))
      .then(() => {
        running.delete(key)
        planSoon()
      })
    running.set(key, work)
  }

  function arm(key: string, job: Job): void {
    const wait = begun.has(key) ? job.every : (job.delay ?? 0)
    // A pace drifts with the age of its wait. A timer is set anew only for a much quicker one, or it might never fire.
    if (
      wait === undefined ||
      running.has(key) ||
      wait >= (timers.get(key)?.wait ?? Number.POSITIVE_INFINITY) / 2
    )
      return
    disarm(key)
    if (wait === 0) run(key)
    else timers.set(key, { wait, cancel: clock.after(wait, () => run(key)) })
  }

  function setAlarms(): void {
    const names = unique([...jobs.values()].flatMap(({ alarm }) => alarm ?? [])).sort()
    if (alarmsSet === names.join()) return
    alarmsSet = names.join()
    alarms.set(names).catch(carryOn(engine, 'Setting an alarm'))
  }

  function plan(): void {
    if (isStopped) return
    jobs = byKey(listJobs())
    for (const key of [...timers.keys(), ...begun].filter((key) => !jobs.has(key))) {
      disarm(key)
      begun.delete(key)
    }
    for (const [key, job] of jobs) arm(key, job)
    setAlarms()
  }

  function planSoon(): void {
    if (isPlanDue) return
    isPlanDue = true
    clock.after(planningDelay, () => {
      isPlanDue = false
      plan()
    })
  }

  const unsubscribe = store.subscribe(planSoon)
  plan()

  return {
    watch(screen, watches) {
      if (watches.length > 0) screens.set(screen, watches)
      else screens.delete(screen)
      plan()
    },
    ring(name) {
      // A job that is quicker than its alarm needed only a worker.
      for (const [key, job] of jobs)
        if (job.alarm === name && paceOf(job) >= alarmPeriods[job.alarm] * minute) run(key)
    },
    async idle() {
      while (running.size > 0) await Promise.all(running.values())
    },
    stop() {
      isStopped = true
      unsubscribe()
      for (const key of timers.keys()) disarm(key)
    },
  }
}
