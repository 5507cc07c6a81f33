import type { SafeState } from '../safe/state'
import { isConfirmed, isTransaction, type Proposal } from './proposals'

/** A message has no nonce that a rejection could spend, so a half-signed one would otherwise wait for ever. */
export const isDismissible = (proposal: Proposal, state: SafeState): boolean =>
  !isTransaction(proposal) && !isConfirmed(proposal, state)
