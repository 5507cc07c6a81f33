import './notes.css'
import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import { type Note, noteSources } from '../../domain/notes'

/** Set apart from Shards' own words, since anyone on the way could have written it. */
export const NoteCard = ({ note: { text, source } }: { note: Note }): ReactNode => (
  <figure className="quotation stack tight">
    <figcaption className="small muted">Note {noteSources[source]}. No signature covers it.</figcaption>
    <blockquote className="break" dir="auto">
      {reveal(text)}
    </blockquote>
  </figure>
)

/** For a row. */
export const NoteLine = ({ note }: { note: Note | undefined }): ReactNode =>
  note && (
    <span className="small break">
      <span className="muted">Note {noteSources[note.source]}:</span> <bdi>{reveal(note.text)}</bdi>
    </span>
  )
