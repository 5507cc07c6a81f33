import { type ReactNode, useState } from 'react'
import type { Address } from 'viem'
import { parseAddress } from '../../core/addresses'
import { briefAddress, reveal, shorten } from '../../core/text'
import { addressesNamed, soleAddress } from '../../domain/contactNames'
import type { AddedSafe } from '../../domain/safes'
import type { Answers } from '../../formats/sheetEdits'
import { AddressField } from '../addresses/AddressField'
import { useBook } from '../addresses/useContact'
import { useHoldings } from '../assets/useHoldings'
import { Select } from '../kit/Field'
import { attempt } from '../state/attempt'

type Props = { safe: AddedSafe; chosen: Answers['asset']; onChoose(asset: Answers['asset']): void }

/** For a sheet in which no column names the asset. */
export function AssetQuestion({ safe, chosen, onChoose }: Props): ReactNode {
  const held = useHoldings(safe).holdings.map(({ token, symbol }): [string, string] =>
    token ? [token, `${reveal(shorten(symbol))} (${briefAddress(token)})`] : ['coin', symbol],
  )
  const [typed, setTyped] = useState<string>()
  const other = typed ?? (chosen && !held.some(([asset]) => asset === chosen) ? chosen : undefined)
  const names = useBook(safe.chainId)
  const tokenOf = (text: string): Address =>
    soleAddress(addressesNamed(names, text), text) ?? parseAddress(text)
  return (
    <div className="row wrap top">
      <div className="grow">
        <Select
          label="Which asset does this sheet pay?"
          value={other === undefined ? (chosen ?? '') : 'other'}
          options={[['', 'Choose an asset'], ...held, ['other', 'Another token']]}
          onChange={(value) => {
            setTyped(value === 'other' ? '' : undefined)
            onChoose(value && value !== 'other' ? (value as Answers['asset']) : undefined)
          }}
        />
      </div>
      {other !== undefined && (
        <AddressField
          label="Token address"
          placeholder="Address or contact"
          chainId={safe.chainId}
          value={other}
          error={other ? attempt(() => tokenOf(other)).error : undefined}
          onChange={(text) => {
            setTyped(text)
            onChoose(attempt(() => tokenOf(text)).value)
          }}
        />
      )}
    </div>
  )
}
