import type { Bounds } from '../protocol/bridge'

/** Chromium lets no normal window be much narrower. */
const size = { width: 520, height: 380 }
const gap = 8

const contains = (outer: Bounds, inner: Bounds): boolean =>
  inner.left >= outer.left &&
  inner.top >= outer.top &&
  inner.left + inner.width <= outer.left + outer.width &&
  inner.top + inner.height <= outer.top + outer.height

/** A place next to the review's window. Where that fills the screen, its lower left corner, which holds only links. */
export function placeBeside(
  { left = 0, top = 0, width = 0, height = 0 }: Partial<Bounds>,
  screen: Bounds | undefined,
): Bounds {
  const beside = [left - size.width - gap, left + width + gap].map((each) => ({
    ...size,
    left: each,
    top: Math.max(top, screen?.top ?? top),
  }))
  return (
    beside.find((place) => screen && contains(screen, place)) ?? {
      ...size,
      left,
      top: top + Math.max(0, height - size.height),
    }
  )
}
