// A control that is removed or disabled drops the focus, and a keyboard or a screen reader then starts again at the top.

const isUsable = (element: HTMLElement): boolean => element.isConnected && !element.matches(':disabled')

/** Whenever the focus is dropped, gives it to the nearest thing that held the control, or else to the page's content. */
export function keepFocus(): void {
  /** The control that has the focus, and then all that holds it. */
  let trail: HTMLElement[] = []

  function restore(): void {
    const [control] = trail
    const isDropped = document.activeElement === document.body || document.activeElement === control
    if (!control || isUsable(control) || !isDropped) return
    const holder = trail.find((each) => isUsable(each) && each.closest('main, nav, header, [role="dialog"]'))
    const heir = holder ?? document.querySelector('main')
    if (!heir) return
    if (heir.tabIndex < 0) heir.tabIndex = -1
    heir.focus({ preventScroll: true })
  }

  addEventListener('focusin', (event) => {
    trail = event.composedPath().filter((each) => each instanceof HTMLElement)
  })
  // A turn later, so that a dialog that closes can first give the focus back by itself.
  new MutationObserver(() => trail[0] && !isUsable(trail[0]) && setTimeout(restore)).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ['disabled'],
  })
}
