import browser from 'webextension-polyfill'
import { second } from '../core/constants'
import type { Engine } from '../wallet/engine'
import { look, nextLookIn } from '../wallet/watch'

const heartbeat = 20 * second
const alarm = 'watch'

const awaitsWallet = ({ store }: Engine): boolean => store.exchanges.all().length > 0

/** Polls while something is awaited, and otherwise lets the worker sleep. Returns the function to call after a change. */
export function createWatcher(engine: Engine): () => void {
  let next: { timer: ReturnType<typeof setTimeout>; at: number } | undefined
  let beat: ReturnType<typeof setInterval> | undefined
  let isLooking = false
  let hasAlarm: boolean | undefined

  async function run(): Promise<void> {
    next = undefined
    isLooking = true
    await look(engine)
    isLooking = false
    plan()
  }

  function plan(): void {
    // Any extension call resets the idle timer. A worker that slept now would drop the wallet's answer.
    if (awaitsWallet(engine)) beat ??= setInterval(() => browser.runtime.getPlatformInfo(), heartbeat)
    else beat = void clearInterval(beat)

    const delay = nextLookIn(engine)
    // Timers die with the worker. The alarm starts a new one, which plans again.
    if (hasAlarm !== (delay !== undefined))
      void (delay === undefined
        ? browser.alarms.clear(alarm)
        : browser.alarms.create(alarm, { periodInMinutes: 1 }))
    // A fresh worker does not know when the last look was, and may sleep again before a long timer fires.
    const wait = hasAlarm === undefined ? 0 : delay
    hasAlarm = delay !== undefined
    if (isLooking || delay === undefined || wait === undefined || (next && next.at <= Date.now() + wait))
      return
    clearTimeout(next?.timer)
    next = { timer: setTimeout(run, wait), at: Date.now() + wait }
  }

  return plan
}
