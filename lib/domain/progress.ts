// How far a proposal has come towards the chain. Every change of its status is one of these events.

import type { Address, Hex } from 'viem'
import type { Outcome, Status } from './status'
import type { Edit } from './tables'

export type ProgressEvent =
  | { name: 'handed-over'; call: string; from: Address; onlySigns?: boolean }
  | { name: 'signed-to-send'; call: string; hash: Hex }
  | { name: 'refused'; call: string }
  | { name: 'unanswered'; call: string; doubt: string }
  | { name: 'sent'; hash: Hex }
  /** The user has looked in the wallet, or the node has dropped the transaction. Neither proves anything. */
  | { name: 'lost'; setback: string }
  /** Its chain transaction was mined, and did not run it. */
  | { name: 'came-to-nothing'; setback: string }
  | { name: 'settled'; outcome: Outcome }
  | { name: 'undone' }

/** An event that does not fit the state, as a late answer to an earlier call, changes nothing. */
export function nextStatus(status: Status, event: ProgressEvent): Status {
  const inWallet =
    status.step === 'sending' && 'call' in event && (status.call ?? event.call) === event.call
      ? status
      : undefined
  const isOnItsWay = status.step === 'sending' || status.step === 'sent'
  switch (event.name) {
    case 'handed-over':
      if (status.step !== 'open') return status
      return {
        step: 'sending',
        call: event.call,
        from: event.from,
        onlySigns: event.onlySigns,
        mayBeSent: status.mayBeSent,
      }
    case 'signed-to-send':
      return inWallet ? { ...inWallet, hash: event.hash } : status
    case 'refused':
      return inWallet ? { step: 'open', mayBeSent: inWallet.mayBeSent } : status
    case 'unanswered':
      return inWallet ? { ...inWallet, doubt: event.doubt } : status
    case 'sent':
      return status.step === 'open' || status.step === 'sending' ? { step: 'sent', hash: event.hash } : status
    case 'lost':
      return isOnItsWay ? { step: 'open', setback: event.setback, mayBeSent: true } : status
    case 'came-to-nothing':
      return isOnItsWay ? { step: 'open', setback: event.setback } : status
    case 'settled':
      return event.outcome
    case 'undone':
      if (!('block' in status)) return status
      return {
        step: 'open',
        setback: 'The chain was reorganised, and its nonce is free again.',
        mayBeSent: true,
      }
  }
}

export function progress({ proposals }: Edit, ids: readonly string[], event: ProgressEvent): void {
  for (const id of ids) proposals.patch(id, ({ status }) => ({ status: nextStatus(status, event) }))
}

/** False only while a wallet's plain refusal would still prove that nothing has left this browser. */
export function mayHaveLeft(status: Status): boolean {
  if (status.step === 'open') return status.mayBeSent === true
  return status.step !== 'sending' || status.doubt !== undefined || status.mayBeSent === true
}
