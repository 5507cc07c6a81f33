import type { ReactNode } from 'react'
import { formatAmount, formatBriefly } from '../../core/amounts'
import { formatFiat } from '../../core/fiat'
import { briefAddress, reveal } from '../../core/text'
import { type Holding, type UnreadableToken, worthOf } from '../../domain/backend'
import { Button } from '../kit/Button'
import { Clipped } from '../kit/Clipped'
import { Tag } from '../kit/Notice'

export function HoldingRow({
  holding,
  currency,
  isSpam,
  onSend,
}: {
  holding: Holding
  currency: string
  isSpam: boolean
  onSend(): void
}): ReactNode {
  const { token, name, balance, decimals } = holding
  const symbol = reveal(holding.symbol)
  const worth = worthOf(holding)
  return (
    <div className="item">
      <span className="avatar" aria-hidden>
        {Array.from(symbol).slice(0, 2).join('')}
      </span>
      <span className="grow stack tight">
        <strong className="clip">{symbol}</strong>
        <span className="small muted clip" title={token}>
          <Clipped>{reveal(name) + (token ? ` · ${briefAddress(token)}` : '')}</Clipped>
        </span>
      </span>
      {isSpam && <Tag tone="warn">Likely spam</Tag>}
      <span className="stack tight end">
        <strong className="clip" title={formatAmount(balance, decimals)}>
          {formatBriefly(balance, decimals)}
        </strong>
        <span className="small muted">{worth === undefined ? 'No price' : formatFiat(worth, currency)}</span>
      </span>
      <Button kind="quiet" aria-label={`Send ${symbol}`} onClick={onSend}>
        Send
      </Button>
    </div>
  )
}

export function UnreadableRow({ token, symbol }: UnreadableToken): ReactNode {
  return (
    <div className="item">
      <span className="avatar" aria-hidden>
        ?
      </span>
      <span className="grow stack tight">
        <strong className="clip">{reveal(symbol || 'Unknown token')}</strong>
        <span className="small muted clip" title={token}>
          {briefAddress(token)}
        </span>
      </span>
      <Tag tone="warn">Balance unreadable</Tag>
    </div>
  )
}
