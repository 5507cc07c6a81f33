import { create } from 'zustand'
import type { PayoutSheet } from '../../formats/payouts'
import { useRow } from '../state/tables'

/** `request` is the review that it was last sent to. */
type Held = { sheet: PayoutSheet; request?: string }

const useHeld = create<Record<string, Held | undefined>>(() => ({}))

/** A Safe's sheet, with its corrections, lasts through a discarded review. Once signed it is gone, so it cannot be paid twice. */
export function useSheet(safe: string): [PayoutSheet | undefined, (held: Held | undefined) => void] {
  const held = useHeld((all) => all[safe])
  const state = useRow('requests', held?.request)?.state
  const isUnsigned =
    !held?.request || state?.step === 'review' || (state?.step === 'failed' && !state.proposal)
  return [isUnsigned ? held?.sheet : undefined, (next) => useHeld.setState({ [safe]: next })]
}
