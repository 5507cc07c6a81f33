import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { assetIcon } from '../../domain/icons'
import { Clipped } from '../kit/Clipped'
import { AssetIcon } from '../kit/Icons'
import { Identicon } from '../kit/Identicon'
import { useNames } from './names'

type Props = {
  chainId: number
  address: Address
  /** Shown when the user has no name for it. */
  note?: string
  /** In a row of fixed height, where it cannot wrap. */
  oneLine?: boolean
}

/** For reviews and details, where every character counts. */
export function FullAddress({ chainId, address, note, oneLine }: Props): ReactNode {
  const name = useNames(chainId)(address)
  const size = name || note ? 28 : 18
  return (
    <span className="row">
      {assetIcon(chainId, address) ? (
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
        <span className="mono">{oneLine ? <Clipped>{address}</Clipped> : address}</span>
      </span>
    </span>
  )
}
