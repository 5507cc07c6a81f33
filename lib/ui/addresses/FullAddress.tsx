import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { assetIcon } from '../../domain/icons'
import { AssetIcon } from '../kit/Icons'
import { Identicon } from '../kit/Identicon'
import { useCopiedId } from '../state/tables'
import { useNames } from './names'

type Props = {
  chainId: number
  address: Address
  /** Shown when the user has no name for it. */
  note?: string
}

/** For reviews and details, where every character counts. */
export function FullAddress({ chainId, address, note }: Props): ReactNode {
  const name = useNames(chainId)(address)
  const size = name || note ? 28 : 18
  return (
    <span className="row">
      {assetIcon(useCopiedId(chainId), address) ? (
        <AssetIcon chainId={chainId} token={address} size={size} />
      ) : (
        <Identicon address={address} size={size} />
      )}
      <span className="grow">
        {name ? (
          <strong className="break">
            {name}
            <br />
          </strong>
        ) : (
          note && (
            <span className="muted break">
              {note}
              <br />
            </span>
          )
        )}
        <span className="mono">{address}</span>
      </span>
    </span>
  )
}
