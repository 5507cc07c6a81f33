import { type ReactNode, useMemo } from 'react'
import { countedSignatures, type Proposal, rivalsOf, type TransactionProposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { Notice } from '../kit/Notice'
import { useStateAtTurn } from '../queue/useStateAtTurn'
import { useRows } from '../state/tables'
import { useHeadline } from './useHeadline'

export function useRivals(
  safe: AddedSafe,
  { payload, hash }: Pick<Proposal, 'payload' | 'hash'>,
): TransactionProposal[] {
  const proposals = useRows('proposals')
  return useMemo(() => rivalsOf(proposals, safe, { payload, hash }), [proposals, safe, payload, hash])
}

export function RivalName({ rival, safe }: { rival: Proposal; safe: AddedSafe }): ReactNode {
  const state = useStateAtTurn(safe, rival.payload)
  const signed = countedSignatures(rival, state).length
  return `${useHeadline(rival) ?? ''} (${signed} of ${state.threshold} signed)`
}

/** Stands beside the buttons: a co-owner's rejection must not be missed by someone who is about to execute. */
export function Rivals({ safe, rivals }: { safe: AddedSafe; rivals: TransactionProposal[] }): ReactNode {
  if (rivals.length === 0) return null
  return (
    <Notice tone="warn">
      <strong>Only one can run at this nonce.</strong> It competes with:
      <ul>
        {rivals.map((rival) => (
          <li key={rival.id} className="break">
            <RivalName rival={rival} safe={safe} />
          </li>
        ))}
      </ul>
    </Notice>
  )
}
