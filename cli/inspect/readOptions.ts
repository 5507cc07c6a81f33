import type { Address } from 'viem'
import { parseAddress } from '../../lib/core/addresses'
import { messageOf } from '../../lib/core/errors'
import { webUrl } from '../../lib/core/schemas'
import { quote } from '../../lib/core/text'
import { parseOptions, UsageError } from '../command'

export type InspectOptions = {
  files: string[]
  node?: URL
  service?: URL
  isText: boolean
  failOn?: 'grave' | 'caution'
  safe?: Address
}

export function readNode(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined
  // The text is not repeated: it may hold a key, and CI keeps its logs.
  if (!url || !/^(http|ws)s?:$/.test(url.protocol))
    throw new UsageError('--node takes a URL that begins with http://, https://, ws:// or wss://.')
  return url
}

function readService(text: string): URL {
  const url = webUrl.safeParse(text).data
  if (!url)
    throw new UsageError('--service takes a URL that begins with http:// or https://, and ends in /api.')
  return new URL(url)
}

function readLevel(text: string): InspectOptions['failOn'] {
  if (text === 'grave' || text === 'caution') return text
  throw new UsageError(`--fail-on takes grave or caution, not ${quote(text)}.`)
}

export function readSafe(text: string): Address {
  try {
    return parseAddress(text)
  } catch (cause) {
    throw new UsageError(`--safe: ${messageOf(cause)}`, { cause })
  }
}

// An empty value, as from a variable that CI did not set, must be refused and not taken for none.
export const ifGiven = <T>(text: string | undefined, read: (text: string) => T): T | undefined =>
  text === undefined ? undefined : read(text)

export function readOptions(args: string[]): InspectOptions {
  const { values, positionals } = parseOptions(args, {
    node: { type: 'string' },
    service: { type: 'string' },
    text: { type: 'boolean' },
    'fail-on': { type: 'string' },
    safe: { type: 'string' },
  })
  if (positionals.length === 0) throw new UsageError('Name at least one file.')
  return {
    files: positionals,
    node: ifGiven(values.node, readNode),
    service: ifGiven(values.service, readService),
    isText: values.text ?? false,
    failOn: ifGiven(values['fail-on'], readLevel),
    safe: ifGiven(values.safe, readSafe),
  }
}
