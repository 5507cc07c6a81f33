import type { ReactNode } from 'react'
import { formatAmount, formatBriefly } from '../../core/amounts'
import { formatFiat } from '../../core/fiat'
import { briefAddress, reveal, shorten } from '../../core/text'
import { type Holding, type UnreadableToken, worthOf } from '../../domain/backend'
import { Amount } from '../kit/Amount'
import { Button } from '../kit/Button'
import { AssetIcon } from '../kit/Icons'
import { Tag } from '../kit/Notice'
import { Sentence } from '../kit/Sentence'

export function HoldingRow({
  chainId,
  holding,
  currency,
  isSpam,
  onSend,
}: {
  chainId: number
  holding: Holding
  currency: string
  isSpam: boolean
  onSend(): void
}): ReactNode {
  const { token, name, balance, decimals } = holding
  const symbol = reveal(shorten(holding.symbol))
  const worth = worthOf(holding)
  return (
    <div className="item">
      <AssetIcon chainId={chainId} token={token} />
      <span className="grow stack tight">
        <strong className="break">{symbol}</strong>
        <span className="small muted break" title={token}>
          <Sentence>{reveal(shorten(name, 60)) + (token ? ` · ${briefAddress(token)}` : '')}</Sentence>
        </span>
      </span>
      {isSpam && <Tag tone="warn">Likely spam</Tag>}
      <span className="item-figure" title={formatAmount(balance, decimals)}>
        <Amount
          text={formatBriefly(balance, decimals, balance < 10n ** BigInt(decimals + 3) ? 5 : 2)}
          worth={worth === undefined ? 'No price' : formatFiat(worth, currency)}
        />
      </span>
      <Button kind="quiet" aria-label={`Send ${symbol}`} onClick={onSend}>
        Send
      </Button>
    </div>
  )
}

export function UnreadableRow({ chainId, token, symbol }: UnreadableToken & { chainId: number }): ReactNode {
  return (
    <div className="item">
      <AssetIcon chainId={chainId} token={token} />
      <span className="grow stack tight">
        <strong className="break">{reveal(shorten(symbol ?? '') || 'Unknown token')}</strong>
        <span className="small muted break" title={token}>
          {briefAddress(token)}
        </span>
      </span>
      <Tag tone="warn">Balance unreadable</Tag>
    </div>
  )
}
