// A banner in the recorded site's own page. The site could hide it, so Shards' screens say the same.
import browser from 'webextension-polyfill'
import { progressOf, warningsOf } from '../domain/recordings'
import type { Change } from '../domain/tables'
import type { Engine } from '../wallet/engine'
import { activeRecording } from '../wallet/recording/activeRecording'

/** Runs in the page, and so stands alone. It takes no clicks, so it blocks nothing of the site. */
function draw(origin: string, lines: string[]): void {
  const id = 'shards-recording'
  if (window.origin !== origin) return
  // This global is the extension's own, which the page cannot see.
  const world = globalThis as { bannerKeeper?: number; chrome?: { runtime?: { id?: string } } }
  window.clearInterval(world.bannerKeeper)
  document.getElementById(id)?.remove()
  if (lines.length === 0) return
  const banner = Object.assign(document.createElement('aside'), { id, role: 'status', ariaLabel: 'Shards' })
  banner.style.cssText =
    'all:initial;position:fixed;inset:auto 0 0;z-index:2147483647;padding:8px 16px;background:#f3c169;color:#141927;font:14px/1.4 system-ui,sans-serif;text-align:center;pointer-events:none'
  for (const [index, textContent] of lines.entries()) {
    const line = Object.assign(document.createElement('div'), { textContent })
    line.style.cssText = `all:unset;display:block;font-weight:${index === 0 ? 600 : 400}`
    banner.append(line)
  }
  document.documentElement.append(banner)
  // A framework that draws the whole document sweeps the banner away with the rest.
  world.bannerKeeper = window.setInterval(() => {
    // After an update this script is an orphan with no id, and the new one draws.
    if (!banner.isConnected && world.chrome?.runtime?.id) document.documentElement.append(banner)
  }, 250)
}

type Frame = { tabId: number; frameId: number; origin: string }

function drawIn({ store }: Engine, frames: Frame[], lines: string[]): void {
  // The app host has a banner of its own.
  for (const { tabId, frameId, origin } of frames.filter(({ tabId }) => !store.appFrames.get(tabId)))
    browser.scripting
      .executeScript({ target: { tabId, frameIds: [frameId] }, func: draw, args: [origin, lines] })
      // The browser refuses a frame that has gone, with an error that has no kind.
      .catch(() => {})
}

function linesFor(engine: Engine, origin: string): string[] | undefined {
  const recording = activeRecording(engine, origin)
  return (
    recording && [
      'Shards is recording: this site sees a rehearsal.',
      `${progressOf(recording)} Open Shards to stop, and to propose the steps as one batch.`,
      ...warningsOf(recording),
    ]
  )
}

/** The page keeps what it last read, so it must not look real once the banner has gone. */
const ended = [
  'The rehearsal is over.',
  'What this page shows may not have happened. Reload it to see the real chain.',
]

/** For a frame that has just loaded. */
export function showBannerIn(engine: Engine, frame: Frame): void {
  const lines = linesFor(engine, frame.origin)
  if (lines) drawIn(engine, [frame], lines)
}

export function followRecordings(engine: Engine, change: Change): void {
  if (change.table !== 'recordings') return
  const { id, previous } = change
  const lines = linesFor(engine, id)
  if (!lines && previous?.review) return
  const frames = engine.store.listeners.all().filter(({ origin }) => origin === id)
  drawIn(engine, frames, lines ?? (previous?.steps.length ? ended : []))
}
