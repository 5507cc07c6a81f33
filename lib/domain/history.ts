import type { HistoryEntry } from './backend'
import { isTransaction, nonceOf, type Proposal } from './proposals'

/** Our own receipts, which a backend may not have indexed yet. */
export function executedEntries(proposals: readonly Proposal[]): HistoryEntry[] {
  return proposals.filter(isTransaction).flatMap((proposal): HistoryEntry[] => {
    const { status, hash: safeTxHash, payload } = proposal
    if (status.step !== 'executed' && status.step !== 'failed') return []
    return [
      {
        id: safeTxHash,
        safeTxHash,
        txHash: status.hash,
        timestamp: status.at,
        nonce: nonceOf(proposal),
        status: status.step === 'executed' ? 'SUCCESS' : 'FAILED',
        what: { kind: 'call', call: payload.transaction },
      },
    ]
  })
}

/** Its call is in the gateway's details. */
export const lacksCall = ({ what }: HistoryEntry): boolean =>
  what.kind === 'other' && what.target !== undefined

/** It may have paid someone whom it does not name. */
export const hidesCall = (entry: HistoryEntry): boolean =>
  lacksCall(entry) || (entry.what.kind === 'other' && entry.what.isOpaque === true)
