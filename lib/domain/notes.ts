// A note says why a proposal was made. No signature covers it, and the judge never sees it.
import * as z from 'zod/mini'
import { cutMark } from '../formats/note'

/** Where this browser got a part of a proposal's context. */
export const sourceSchema = z.enum(['self', 'file', 'backend'])

export const noteSchema = z.object({ text: z.string(), source: sourceSchema })

export type Source = z.infer<typeof sourceSchema>
export type Note = z.infer<typeof noteSchema>

type Noted = { notes?: Note[] }

export const noteSources: Record<Source, string> = {
  self: 'written in this browser',
  file: 'from a link or file',
  backend: 'from the server',
}

const mostNotes = 3

const isCutFrom = (cut: string, whole: string): boolean =>
  cut.endsWith(cutMark) && whole.length >= cut.length && whole.startsWith(cut.slice(0, -cutMark.length))

/** A note that differs stands beside the known ones, so that whoever is first cannot hide the proposer's. */
export function withNote<T extends Noted>(context: T, text: string | undefined, source: Source): T {
  const { notes = [] } = context
  if (!text || notes.some((known) => known.text === text || isCutFrom(text, known.text))) return context
  const kept = notes.filter((known) => known.source === 'self' || !isCutFrom(known.text, text))
  const hasRoom = kept.length < mostNotes || kept.every((known) => known.source !== source)
  return hasRoom ? { ...context, notes: [...kept, { text, source }] } : context
}

/** The one that rows show and co-owners are told: this browser's own, or else the first that it heard of. */
export const mainNote = ({ notes = [] }: Noted): Note | undefined =>
  notes.findLast(({ source }) => source === 'self') ?? notes[0]
