import type { Bounds } from '../protocol/bridge'

/** Wider than a wallet's window, which opens on top of it. A window with a toolbar cannot be much narrower either. */
const roomy = { width: 520, height: 380 }
/** As wide as the full tab's navigation. */
const narrow = { width: 240, height: 400 }
const gap = 8

const contains = (outer: Bounds, inner: Bounds): boolean =>
  inner.left >= outer.left &&
  inner.top >= outer.top &&
  inner.left + inner.width <= outer.left + outer.width &&
  inner.top + inner.height <= outer.top + outer.height

/** A place next to the review's window. Where that fills the screen, the foot of its navigation. */
export function placeBeside(
  { left = 0, top = 0, width = 0, height = 0 }: Partial<Bounds>,
  screen: Bounds | undefined,
): Bounds {
  const beside = [roomy, narrow].flatMap((size) =>
    [left - size.width - gap, left + width + gap].map((each) => ({
      ...size,
      left: each,
      top: Math.max(top, screen?.top ?? top),
    })),
  )
  return (
    beside.find((place) => screen && contains(screen, place)) ?? {
      ...narrow,
      left,
      top: top + Math.max(0, height - narrow.height),
    }
  )
}
