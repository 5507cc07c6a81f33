import './proofs.css'
import type { ReactNode } from 'react'
import { type KeyClaim, proofText } from '../../safe/keyProof'

export const ProofText = ({ claim }: { claim: KeyClaim }): ReactNode => (
  <p className="proof-text mono small">{proofText(claim)}</p>
)
