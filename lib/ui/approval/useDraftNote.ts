import { useState } from 'react'
import type { RequestOf } from '../../domain/requests'

/** The note as far as it is typed. It lasts through a reload, and through a look at another page or request. */
export function useDraftNote({
  id,
  ask,
}: RequestOf<'transaction' | 'message'>): [string, (note: string) => void] {
  const key = `note ${id}`
  const [note, setNote] = useState(() => sessionStorage.getItem(key) ?? ask.note ?? '')
  return [
    note,
    (typed) => {
      setNote(typed)
      sessionStorage.setItem(key, typed)
    },
  ]
}
