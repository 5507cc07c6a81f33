import { useIsMutating } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { usesServer } from '../../core/chains'
import { foreseenRefusal } from '../../domain/reach'
import { longestNote, readNote } from '../../formats/note'
import { noteThatFits } from '../../formats/origin'
import type { Signable } from '../../safe/hashes'
import { Field } from '../kit/Field'
import { queryClient } from '../state/queryClient'
import { useChain } from '../state/tables'

type Props = {
  signable: Signable
  threshold: number
  site?: string
  value: string
  onChange(value: string): void
}

function serverHint({ signable, site }: Props, note: string): string {
  const kept = noteThatFits(signable.payload.kind, { site, note })
  if (kept === note) return 'The server makes it public, for good.'
  if (!kept) return "The site's address leaves the server no room for it. Only a link or file carries it."
  const ending = Array.from(kept).slice(-24).join('')
  return `The server makes it public, and cuts it after “${ending}”. A link or file carries all of it.`
}

/** A draft's note, with who will be able to read how much of it. */
export function NoteField(props: Props): ReactNode {
  const { signable, threshold, value, onChange } = props
  const chain = useChain(signable.chainId)
  const hasServer = usesServer(chain) && !foreseenRefusal(chain, signable.payload, false)
  // A server gets the note with a signature, and an owner who executes alone makes none.
  const caveat =
    threshold === 1 && signable.payload.kind === 'transaction'
      ? ' If you execute without signing first, it stays in this browser.'
      : ''
  const isSending = useIsMutating({}, queryClient) > 0
  const note = readNote(value)
  return (
    <Field
      label="Note for co-owners"
      aside={hasServer ? 'Optional, public' : 'Optional'}
      maxLength={longestNote}
      readOnly={isSending}
      value={value}
      hint={
        note && (hasServer ? serverHint(props, note) + caveat : "It travels in the proposal's link or file.")
      }
      onChange={onChange}
    />
  )
}
