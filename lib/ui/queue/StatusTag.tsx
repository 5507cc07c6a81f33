import type { ReactNode } from 'react'
import { countedSignatures, isIntact, isSetAside, isTransaction, type Proposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { Tag, type Tone } from '../kit/Notice'
import { useStateAtTurn } from './useStateAtTurn'

const endings: Record<Exclude<Proposal['status']['step'], 'open'>, [Tone | undefined, string]> = {
  sending: ['info', 'In the wallet'],
  sent: ['info', 'Executing'],
  executed: ['good', 'Executed'],
  failed: ['bad', 'Failed'],
  replaced: [undefined, 'Replaced'],
  spent: [undefined, 'Nonce used'],
}

export function StatusTag({ proposal, safe }: { proposal: Proposal; safe: AddedSafe }): ReactNode {
  const state = useStateAtTurn(safe, proposal.payload)
  if (!isIntact(proposal)) return <Tag tone="bad">Damaged</Tag>
  if (isSetAside(proposal, safe.state))
    return <Tag>{proposal.sharing.step === 'withdrawn' ? 'Withdrawn' : 'Void'}</Tag>
  const signed = countedSignatures(proposal, state).length
  const open: [Tone | undefined, string] =
    signed < state.threshold
      ? [undefined, `${signed} of ${state.threshold} signed`]
      : ['good', isTransaction(proposal) ? 'Ready' : 'Confirmed']
  const [tone, text] = proposal.status.step === 'open' ? open : endings[proposal.status.step]
  return <Tag tone={tone}>{text}</Tag>
}
