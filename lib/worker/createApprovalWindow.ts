import type { Browser } from 'webextension-polyfill'

const size = { width: 460, height: 780 }

type Place = { left?: number; top?: number }

/** Under the toolbar's end, where wallets appear, and so clear of the dapp. With no window open, the browser chooses. */
export const placeOfApproval = ({ windows }: Browser): Promise<Place> =>
  windows.getLastFocused().then(
    ({ left = 0, top, width = 0 }) => ({ left: left + Math.max(0, width - size.width), top }),
    () => ({}),
  )

/** Gives the window's id. */
export async function createApprovalWindow(
  { windows, runtime }: Browser,
  place: Place,
): Promise<number | undefined> {
  const window = { url: runtime.getURL('/approval.html'), type: 'popup', ...size } as const
  // The browser refuses a place that is mostly off the screen.
  return (await windows.create({ ...window, ...place }).catch(() => windows.create(window))).id
}
