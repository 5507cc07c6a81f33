import type { Drivers } from '../../devices/drivers'

let loading: Promise<Drivers> | undefined

/** The makers' code runs in an unseen frame, which is made at first use and may connect to nothing. */
export function loadDrivers(): Promise<Drivers> {
  loading ??= new Promise((resolve) => {
    const frame = Object.assign(document.createElement('iframe'), { src: '/devices.html', hidden: true })
    frame.addEventListener('load', () =>
      resolve((frame.contentWindow as Window & { drivers: Drivers }).drivers),
    )
    document.body.append(frame)
  })
  return loading
}
