import { FlaskConical } from 'lucide-react'
import type { ReactNode } from 'react'
import { useChain } from '../state/tables'

/** Marks whatever is about a rehearsal network. It draws nothing for any other. */
export function RehearsalLine({ chainId, children }: { chainId: number; children?: ReactNode }): ReactNode {
  return (
    useChain(chainId).rehearsal && (
      <div className="rehearsal-line row wrap small" role="note" aria-label="Rehearsal">
        <FlaskConical aria-hidden />
        <span className="grow">
          <strong>Rehearsal.</strong> Nothing is really signed or paid.
        </span>
        {children}
      </div>
    )
  )
}
