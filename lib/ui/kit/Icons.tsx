import { Coins, FlaskConical, Network } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { assetIcon, networkIcon } from '../../domain/icons'
import { useCopiedId, useRow } from '../state/tables'
import { Identicon } from './Identicon'

function Picture({ path, size, children }: { path?: string; size: number; children: ReactNode }): ReactNode {
  return (
    <span className="picture" style={{ width: size, height: size }}>
      {path ? <img src={`/${path}`} alt="" /> : children}
    </span>
  )
}

/** A rehearsal never has the picture of the network that it copies, so that the two cannot be confused. */
export function NetworkIcon({ chainId, size = 16 }: { chainId: number; size?: number }): ReactNode {
  const isRehearsal = useRow('chains', chainId)?.rehearsal !== undefined
  return (
    <Picture path={isRehearsal ? undefined : networkIcon(chainId)} size={size}>
      {isRehearsal ? <FlaskConical aria-hidden /> : <Network aria-hidden />}
    </Picture>
  )
}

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
    <Picture path={assetIcon(useCopiedId(chainId), token)} size={size}>
      {token ? <Identicon address={token} size={size} /> : <Coins aria-hidden />}
    </Picture>
  )
}
