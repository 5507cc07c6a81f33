import type { ReactNode } from 'react'
import { formatBriefly } from '../../core/amounts'
import { briefAddress, reveal } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import { NetworkIcon } from '../kit/Icons'
import { Identicon } from '../kit/Identicon'
import { RehearsalTag } from '../rehearsal/RehearsalTag'
import { useChain } from '../state/tables'

/** The inside of a list item that stands for a Safe. */
export function SafeLabel({ safe }: { safe: AddedSafe }): ReactNode {
  const chain = useChain(safe.chainId)
  return (
    <>
      <span className="badged">
        <Identicon address={safe.safe} />
        <NetworkIcon chainId={safe.chainId} size={14} />
      </span>
      <span className="grow stack tight">
        <strong className="break">
          {reveal(safe.name)} <RehearsalTag safe={safe.id} />
        </strong>
        <span className="small muted break">
          {chain.name} · <span className="mono unbroken">{briefAddress(safe.safe)}</span>{' '}
          <span className="quorum unbroken">
            {' '}
            · {safe.state.threshold} of {safe.state.owners.length}
          </span>
        </span>
      </span>
    </>
  )
}

export function CoinBalance({ safe }: { safe: AddedSafe }): ReactNode {
  const { decimals, symbol } = useChain(safe.chainId).currency
  return `${formatBriefly(safe.state.balance, decimals)} ${symbol}`
}
