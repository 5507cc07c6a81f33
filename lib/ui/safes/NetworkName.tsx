import type { ReactNode } from 'react'
import { reveal } from '../../core/text'
import { NetworkIcon } from '../kit/Icons'
import { useChain } from '../state/tables'

export const NetworkName = ({ chainId }: { chainId: number }): ReactNode => (
  <span className="network">
    <NetworkIcon chainId={chainId} /> {reveal(useChain(chainId).name)}
  </span>
)
