import type { ReactNode } from 'react'
import { countedSignatures, isIntact, isSetAside, isTransaction, type Proposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { Tag, type Tone } from '../kit/Notice'

const endings: Record<Exclude<Proposal['status']['step'], 'open'>, [Tone | undefined, string]> = {
  sending: ['info', 'In the wallet'],
  sent: ['info', 'Executing'],
  executed: ['good', 'Executed'],
  failed: ['bad', 'Failed'],
  replaced: [undefined, 'Replaced'],
  spent: [undefined, 'Nonce used'],
}

/** `threshold` is the one that will hold by its turn. */
type Props = { proposal: Proposal; safe: AddedSafe; threshold?: number }

export function StatusTag({ proposal, safe, threshold = safe.state.threshold }: Props): ReactNode {
  if (!isIntact(proposal)) return <Tag tone="bad">Damaged</Tag>
  if (isSetAside(proposal, safe.state))
    return <Tag>{proposal.sharing.step === 'withdrawn' ? 'Withdrawn' : 'Void'}</Tag>
  const signed = countedSignatures(proposal, safe.state).length
  const open: [Tone | undefined, string] =
    signed < threshold
      ? [undefined, `${signed} of ${threshold} signed`]
      : ['good', isTransaction(proposal) ? 'Ready' : 'Confirmed']
  const [tone, text] = proposal.status.step === 'open' ? open : endings[proposal.status.step]
  return <Tag tone={tone}>{text}</Tag>
}
