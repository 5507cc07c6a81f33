import { createClock } from '@sinonjs/fake-timers'
import type { Engine } from '../../lib/wallet/engine'
import { startScheduler } from '../../lib/wallet/schedule/scheduler'

const step = 10

/** Starts the real scheduler on a clock that moves only when told, and stands still while a job runs. */
export function scheduleOnFakeClock(engine: Engine) {
  const timers = createClock(Date.now())
  engine.clock = {
    now: () => timers.now,
    after(milliseconds, task) {
      const timer = timers.setTimeout(task, milliseconds)
      return () => timers.clearTimeout(timer)
    },
  }
  const worker = { alarms: [] as readonly string[], beats: 0 }
  const scheduler = startScheduler(engine, {
    set: async (names) => Object.assign(worker, { alarms: names }),
    stayAwake: async () => worker.beats++,
  })
  return {
    scheduler,
    worker,
    /** Sets the date, as a person does. No timer moves. */
    shift: (milliseconds: number) => timers.setSystemTime(timers.now + milliseconds),
    async pass(milliseconds: number) {
      await scheduler.idle()
      for (let passed = 0; passed < milliseconds; passed += step) {
        timers.tick(step)
        await scheduler.idle()
      }
    },
  }
}
