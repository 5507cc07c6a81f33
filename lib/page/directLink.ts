import { echoProbes } from './echoProbes'
import { type Chrome, type Link, portLink } from './link'

/** Chromium lets a page open a port itself. That spares every page an isolated world, which costs more than all our code. */
export function directLink(chrome: Chrome): Link {
  // The page's world has no `runtime.id`, but a stack trace names this script's URL.
  const [origin, id] = /chrome-extension:\/\/(\w+)/.exec(`${new Error().stack}`) ?? []
  echoProbes(() => origin)
  return portLink(chrome, id)
}
