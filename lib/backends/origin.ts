// The `origin` field, in which a backend keeps which site asked for a proposal.
import { asRecord } from '../core/json'
import { readOrigin } from '../core/sites'
import { siteToShare } from '../domain/context'
import type { Proposal } from '../domain/proposals'

/** Characters of JSON, which leaves the gateway room for its own fields. */
const longest = 188
const name = 'Shards'
const noteStart = 'Requested by '

/** Of a transaction's origin the gateway gives back only the note, and the URL if it is a listed app's. */
export function originToPost(proposal: Proposal): string {
  const url = siteToShare(proposal)
  const note = url && proposal.payload.kind === 'transaction' ? noteStart + url : undefined
  const forms = [{ url, name, note }, ...(note ? [{ name, note }] : []), { url, name }]
  return (
    forms.map((form) => JSON.stringify(form)).find(({ length }) => length <= longest) ??
    JSON.stringify({ name })
  )
}

export const siteInNote = (note: unknown): string | undefined =>
  typeof note === 'string' && note.startsWith(noteStart)
    ? readOrigin(note.slice(noteStart.length))
    : undefined

/** Most clients write JSON, but the service takes any text. */
export function siteInOrigin(origin: unknown): string | undefined {
  if (typeof origin !== 'string') return undefined
  try {
    const { url, note } = asRecord(JSON.parse(origin))
    return readOrigin(url) ?? siteInNote(note)
  } catch {
    return readOrigin(origin)
  }
}
