// The `origin` field, in which Safe's servers keep a proposal's note and the site that asked for it.
import { asRecord } from '../core/json'
import { readOrigin } from '../core/sites'
import type { Payload } from '../safe/hashes'
import { cutMark, readNote } from './note'

export type OriginContent = { site?: string; note?: string }

/** Characters of JSON, which leaves the gateway room for its own fields. */
const longest = 188
const name = 'Shards'
const siteStart = 'Requested by '
const sitePart = /^Requested by (\S+)$/
const separator = ' · '

const entities = { '&': '&amp;', '<': '&lt;', '>': '&gt;' }

/** The gateway takes a note for HTML. It drops what looks like a tag, and stores the rest in this form. */
const toHtml = (text: string): string =>
  Object.entries(entities).reduce((html, [character, entity]) => html.replaceAll(character, entity), text)

const fromHtml = (html: string): string =>
  Object.entries(entities).reduceRight(
    (text, [character, entity]) => text.replaceAll(entity, character),
    html,
  )

/** Of a transaction's origin the gateway gives back only the note, so the site stands in that too. */
function fitted(kind: Payload['kind'], { site: url, note: text }: OriginContent): string | undefined {
  const isInNote = url !== undefined && kind === 'transaction'
  const note = toHtml([text, isInNote && siteStart + url].filter(Boolean).join(separator)) || undefined
  return [{ url, name, note }, ...(isInNote ? [{ name, note }] : [])]
    .map((form) => JSON.stringify(form))
    .find(({ length }) => length <= longest)
}

/** As much of the note as a server keeps. The site comes first, since a warning can rest on it. */
export function noteThatFits(kind: Payload['kind'], { site, note }: OriginContent): string | undefined {
  if (!note || fitted(kind, { site, note })) return note
  const characters = Array.from(note)
  while (characters.pop() && characters.length > 0) {
    const cut = characters.join('').trimEnd() + cutMark
    if (fitted(kind, { site, note: cut })) return cut
  }
  return undefined
}

export const writeOriginField = (kind: Payload['kind'], content: OriginContent): string =>
  fitted(kind, { ...content, note: noteThatFits(kind, content) }) ?? JSON.stringify({ name })

/** The `note` of an origin, which the gateway gives by itself. */
export function readNoteField(written: unknown): OriginContent {
  if (typeof written !== 'string') return {}
  const parts = fromHtml(written).split(separator)
  const site = readOrigin(sitePart.exec(parts.at(-1) ?? '')?.[1])
  return { site, note: readNote((site ? parts.slice(0, -1) : parts).join(separator)) }
}

/** Most clients write JSON, but the service takes any text. */
export function readOriginField(written: unknown): OriginContent {
  if (typeof written !== 'string') return {}
  try {
    const { url, note } = asRecord(JSON.parse(written))
    const content = readNoteField(note)
    return { ...content, site: readOrigin(url) ?? content.site }
  } catch {
    return { site: readOrigin(written) }
  }
}
