import { Circle, CircleCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { count } from '../../core/text'
import { countedSignatures, type Proposal } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { kindOf } from '../../safe/signatures'
import { FullAddress } from '../addresses/FullAddress'
import { Section } from '../kit/Layout'

export function Signatures({
  safe,
  proposal,
}: {
  safe: AddedSafe
  proposal: Proposal | undefined
}): ReactNode {
  const { owners } = safe.state
  const counted = proposal ? countedSignatures(proposal, safe.state) : []
  const lapsed = proposal?.signatures.filter(({ owner }) => !owners.includes(owner)).length ?? 0
  const unreadable = (proposal?.signatures.length ?? 0) - counted.length - lapsed
  // The executing owner gives no signature, so a count would look short afterwards.
  if (proposal && 'block' in proposal.status) return null
  return (
    <Section card title="Signatures">
      <ul className="stack">
        {owners.map((owner) => {
          const signature = counted.find((each) => each.owner === owner)
          const state = signature
            ? kindOf(signature.data) === 'approval'
              ? 'Approved on the chain'
              : 'Signed'
            : 'Not signed'
          return (
            <li key={owner} className="row spread" title={state}>
              <FullAddress chainId={safe.chainId} address={owner} />
              <span className="unseen">{state}</span>
              {signature ? (
                <CircleCheck className="good" aria-hidden />
              ) : (
                <Circle className="muted" aria-hidden />
              )}
            </li>
          )
        })}
      </ul>
      {lapsed > 0 && (
        <p className="small muted">Not counted: {count(lapsed, 'signature')} from a former owner.</p>
      )}
      {unreadable > 0 && (
        <p className="small muted">
          Not counted: {count(unreadable, 'signature')} of a kind that Safe {safe.state.version} does not
          accept.
        </p>
      )}
    </Section>
  )
}
