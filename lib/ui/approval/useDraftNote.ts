import { useDeferredValue, useState } from 'react'
import type { RequestOf } from '../../domain/requests'

/** The note as far as it is typed. It lasts through a reload, and through a look at another page or request. */
export function useDraftNote({
  id,
  ask,
}: RequestOf<'transaction' | 'message'>): [string, (note: string) => void] {
  const key = `note ${id}`
  const [note, setNote] = useState<string>()
  // The first read of session storage blocks the page, and the note's field is not in the first frame.
  const isDrawn = useDeferredValue(true, false)
  return [
    note ?? (isDrawn ? sessionStorage.getItem(key) : undefined) ?? ask.note ?? '',
    (typed) => {
      setNote(typed)
      sessionStorage.setItem(key, typed)
    },
  ]
}
