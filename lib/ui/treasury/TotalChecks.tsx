import type { ReactNode } from 'react'
import { Button } from '../kit/Button'
import { Notice } from '../kit/Notice'

type Props = { wrong: { line: number; problem: string }[]; onRemove(line: number): void }

/** The sheet's own totals that its rows do not add up to. */
export const TotalChecks = ({ wrong, onRemove }: Props): ReactNode =>
  wrong.map(({ line, problem }) => (
    <Notice key={line} tone="bad">
      <div className="row wrap spread">
        <span className="break">
          Line {line}: {problem}
        </span>
        <Button aria-label={`Remove the total on line ${line}`} onClick={() => onRemove(line)}>
          Remove the total
        </Button>
      </div>
    </Notice>
  ))
