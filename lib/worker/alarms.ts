import browser from 'webextension-polyfill'
import { minute } from '../core/constants'
import { createMutex } from '../core/locks'
import { alarmPeriods } from '../wallet/schedule/job'
import type { Alarms } from '../wallet/schedule/scheduler'

const inTurn = createMutex()

async function setAlarms(wanted: readonly string[]): Promise<void> {
  for (const [name, periodInMinutes] of Object.entries(alarmPeriods)) {
    if (!wanted.includes(name)) {
      await browser.alarms.clear(name)
      continue
    }
    const known = await browser.alarms.get(name)
    // Creating it anew would put it off at every wake. After the clock was put back, though, it lies too far ahead.
    if (!known || known.scheduledTime > Date.now() + periodInMinutes * minute)
      await browser.alarms.create(name, { periodInMinutes })
  }
}

export const browserAlarms: Alarms = {
  set: (names) => inTurn(() => setAlarms(names)),
  // Any extension call resets the idle timer.
  stayAwake: () => browser.runtime.getPlatformInfo(),
}
