import { second } from '../../lib/core/constants'
import { nodeUrl, webUrl } from '../../lib/core/schemas'
import { parseOptions, UsageError } from '../command'

export type WatchOptions = {
  file: string
  state: string
  nodes: URL[]
  webhook?: URL
  /** Milliseconds between two rounds. Without it there is one round. */
  pause?: number
  asksServers: boolean
}

const longestPause = 86_400

export function readOptions(args: string[]): WatchOptions {
  const { values, positionals } = parseOptions(args, {
    node: { type: 'string', multiple: true, default: [] },
    webhook: { type: 'string' },
    state: { type: 'string' },
    every: { type: 'string' },
    once: { type: 'boolean' },
    'no-server': { type: 'boolean' },
  })
  const [file, extra] = positionals
  if (!file || extra) throw new UsageError('Name one team file.')
  // A URL is never repeated in an error, since it may hold a key.
  if (values.node.some((url) => !nodeUrl.safeParse(url).success))
    throw new UsageError('--node takes an http, https, ws or wss URL.')
  if (values.webhook !== undefined && !webUrl.safeParse(values.webhook).success)
    throw new UsageError('--webhook takes an http or https URL.')
  if (values.once && values.every !== undefined) throw new UsageError('Give either --once or --every.')
  const seconds = Number(values.every ?? 60)
  if (!(seconds >= 1 && seconds <= longestPause))
    throw new UsageError(`--every takes a number of seconds from 1 to ${longestPause}.`)
  return {
    file,
    state: values.state ?? `${file}.state`,
    nodes: values.node.map((url) => new URL(url)),
    webhook: values.webhook === undefined ? undefined : new URL(values.webhook),
    pause: values.once ? undefined : seconds * second,
    asksServers: !values['no-server'],
  }
}
