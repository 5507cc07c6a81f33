import type { Watch } from '../../protocol/watch'
import type { Engine } from '../engine'

/** The browser's alarms, each with its period in minutes. */
export const alarmPeriods = { watch: 1, notifications: 5 } as const

export type AlarmName = keyof typeof alarmPeriods

/** Timed work. It is scheduled for as long as a duty lists it, and never runs beside itself. */
export type Job = {
  /** Says in the log what went wrong. */
  name: string
  /** Tells jobs of one name apart. Those that agree in both are one job, at the quickest of their paces. */
  about?: string
  /** Milliseconds from the end of one run to the next. Without it, the job runs once. */
  every?: number
  /** Milliseconds before the first run, in each new worker too. Without it, that is at once. */
  delay?: number
  /** Wakes a sleeping worker for it. Without one, the job waits until something else does. */
  alarm?: AlarmName
  run(): Promise<unknown>
}

/** The jobs that the store and the screens call for just now. It is asked after every change, so it only reads. */
export type Duty = (engine: Engine, watches: readonly Watch[]) => Job[]
