import type { Address } from 'viem'
import { uint } from '../../lib/core/schemas'
import { quote } from '../../lib/core/text'
import { longestNote } from '../../lib/formats/note'
import { type SafeVersion, safeVersions } from '../../lib/safe/versions'
import { parseOptions, UsageError } from '../command'
import { ifGiven, readNode, readSafe } from '../inspect/readOptions'

export type LinkOptions = {
  file: string
  safe: Address
  node?: URL
  nonce?: bigint
  version?: SafeVersion
  note?: string
}

function readNonce(text: string): bigint {
  const nonce = /^\d+$/.test(text) ? uint.safeParse(text).data : undefined
  if (nonce === undefined) throw new UsageError(`--nonce takes a whole number, not ${quote(text)}.`)
  return nonce
}

function readVersion(text: string): SafeVersion {
  const version = safeVersions.find((each) => each === text.replace(/\+L2$/i, ''))
  if (!version)
    throw new UsageError(`--safe-version takes one of ${safeVersions.join(', ')}, not ${quote(text)}.`)
  return version
}

export function readOptions(args: string[]): LinkOptions {
  const text = { type: 'string' } as const
  const { values, positionals } = parseOptions(args, {
    safe: text,
    node: text,
    nonce: text,
    'safe-version': text,
    note: text,
  })
  const [file, other] = positionals
  if (!file || other) throw new UsageError('Name one file.')
  if (values.safe === undefined) throw new UsageError('Name the Safe with --safe.')
  if (Array.from(values.note ?? '').length > longestNote)
    throw new UsageError(`--note takes at most ${longestNote} characters.`)
  return {
    file,
    safe: readSafe(values.safe),
    node: ifGiven(values.node, readNode),
    nonce: ifGiven(values.nonce, readNonce),
    version: ifGiven(values['safe-version'], readVersion),
    note: values.note,
  }
}
