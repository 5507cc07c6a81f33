import { frameProbe } from '../protocol/page'

/** Lets the app host learn its frame's real origin, which the browser stamps on the echo. */
export function echoProbes(extensionOrigin: () => string | undefined): void {
  if (parent !== self)
    addEventListener(
      'message',
      ({ data, origin }) =>
        data === frameProbe && origin === extensionOrigin() && parent.postMessage(data, origin),
      true,
    )
}
