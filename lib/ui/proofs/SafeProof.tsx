import { type ReactNode, useState } from 'react'
import { isConfirmed, type Proposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { Button } from '../kit/Button'
import { Failure, Notice } from '../kit/Notice'
import { useAction } from '../state/useAction'
import { command } from '../state/worker'
import { ProofLink } from './ProofLink'

/** In the review of the message by which a Safe proves itself. */
export function SafeProof({ safe, proposal }: { safe: AddedSafe; proposal?: Proposal }): ReactNode {
  const [link, setLink] = useState<string>()
  const action = useAction()
  if (link) return <ProofLink link={link} />
  if (!proposal || !isConfirmed(proposal, safe.state))
    return <Notice>Once enough owners have signed this message, its page gives the proof to pass on.</Notice>
  const take = async (): Promise<void> => setLink(await command('takeSafeProof', { id: proposal.id }))
  return (
    <>
      <Button kind="primary" busy={action.busy} onClick={() => action.run(take)}>
        Get the proof
      </Button>
      <Failure error={action.error} />
    </>
  )
}
