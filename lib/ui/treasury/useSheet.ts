import { useEffect } from 'react'
import { create } from 'zustand'
import { createJSONStorage, persist, type StateStorage } from 'zustand/middleware'
import type { PayoutSheet } from '../../formats/payoutSheet'
import type { Answers } from '../../formats/sheetEdits'
import { useSentToReview } from './useSentToReview'

export type HeldSheet = {
  sheet: PayoutSheet
  answers: Answers
  isEdited?: boolean
  /** The review that it was last sent to. */
  request?: string
  /** The name of the roster that it came from. */
  roster?: string
  /** Its memos were written for an earlier payout. */
  hasOldMemos?: boolean
}

const askBeforeLeaving = (event: Event): void => event.preventDefault()

/** The tab's own storage, which lasts through a reload. Where a sheet does not fit into it, a reload asks first. */
const tabStorage: StateStorage = {
  getItem: (key) => sessionStorage.getItem(key),
  removeItem: (key) => sessionStorage.removeItem(key),
  setItem(key, value) {
    // An older copy would come back without its fixes, or without the mark of its review.
    sessionStorage.removeItem(key)
    try {
      sessionStorage.setItem(key, value)
      removeEventListener('beforeunload', askBeforeLeaving)
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'QuotaExceededError')) throw error
      addEventListener('beforeunload', askBeforeLeaving)
    }
  },
}

const useHeld = create<Record<string, HeldSheet | undefined>>()(
  persist(() => ({}), { name: 'payouts', storage: createJSONStorage(() => tabStorage) }),
)

/** A Safe's sheet, with its corrections, lasts through a reload and a discarded review. Once signed it is gone, so it cannot be paid twice. */
export function useSheet(safe: string): {
  held?: HeldSheet
  hold(next: HeldSheet | undefined): void
  withdraw(): Promise<void>
} {
  const held = useHeld((all) => all[safe])
  const { isInHand, isDiscarded, withdraw } = useSentToReview(held?.request)
  useEffect(() => {
    if (held && isDiscarded) useHeld.setState({ [safe]: { ...held, request: undefined } })
  }, [safe, held, isDiscarded])
  return { held: isInHand ? held : undefined, hold: (next) => useHeld.setState({ [safe]: next }), withdraw }
}
