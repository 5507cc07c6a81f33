import { echoProbes } from './echoProbes'
import { type Chrome, type Link, portLink } from './link'

/** Chromium lets a page open a port itself. That spares every page an isolated world, which costs more than all our code. */
export function directLink(chrome: Chrome): Link {
  // The page's world has no `runtime.id`, but a stack trace names this script's URL.
  const { stack } = new Error()
  const found = (): string[] => /chrome-extension:\/\/(\w+)/.exec(`${stack}`) ?? []
  echoProbes(() => found()[0])
  return (receive, closed) => portLink(chrome, found()[1])(receive, closed)
}
