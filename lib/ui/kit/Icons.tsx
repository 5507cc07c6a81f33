import { Coins, Network } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { assetIcon, networkIcon } from '../../domain/icons'
import { Identicon } from './Identicon'

function Picture({ path, size, children }: { path?: string; size: number; children: ReactNode }): ReactNode {
  return (
    <span className="picture" style={{ width: size, height: size }}>
      {path ? <img src={`/${path}`} alt="" /> : children}
    </span>
  )
}

export const NetworkIcon = ({ chainId, size = 16 }: { chainId: number; size?: number }): ReactNode => (
  <Picture path={networkIcon(chainId)} size={size}>
    <Network aria-hidden />
  </Picture>
)

/** With no `token`, the network's own. A token that Shards has no picture of gets the pattern of its address. */
export function AssetIcon({
  chainId,
  token,
  size = 32,
}: {
  chainId: number
  token?: Address
  size?: number
}): ReactNode {
  return (
    <Picture path={assetIcon(chainId, token)} size={size}>
      {token ? <Identicon address={token} size={size} /> : <Coins aria-hidden />}
    </Picture>
  )
}
