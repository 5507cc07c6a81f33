import type { ReactNode } from 'react'
import type { ShownAmount } from '../../domain/review/review'
import { AssetIcon } from './Icons'
import { Sentence } from './Sentence'

type Props = ShownAmount & { tone?: 'in' | 'out' | 'quiet' }

/** For the end of a row or a table's cell. It wraps, and never loses a digit. */
export function Amount({ text, worth, tone }: Props): ReactNode {
  return (
    <span className="amount">
      <strong className={tone === 'in' ? 'good' : undefined}>
        <Sentence>{text}</Sentence>
      </strong>
      {worth && <span className="small muted">{worth}</span>}
    </span>
  )
}

const longestLarge = 26

/** An amount that has a line to itself. */
export function LargeAmount({ chainId, token, text, worth, tone }: Props & { chainId: number }): ReactNode {
  return (
    <span className="large-amount">
      <AssetIcon chainId={chainId} token={token} size={28} />
      <strong className={`${tone === 'in' ? 'good' : ''} ${text.length > longestLarge ? 'long' : ''}`}>
        <Sentence>{text}</Sentence>
      </strong>
      {worth && <span className="muted">{worth}</span>}
    </span>
  )
}
