import { type ReactNode, useState } from 'react'
import { parseAddress } from '../../core/addresses'
import { briefAddress, reveal, shorten } from '../../core/text'
import type { AddedSafe } from '../../domain/safes'
import type { Answers } from '../../formats/sheetEdits'
import { useHoldings } from '../assets/useHoldings'
import { Field, Select } from '../kit/Field'
import { attempt } from '../state/attempt'

type Props = { safe: AddedSafe; chosen: Answers['asset']; onChoose(asset: Answers['asset']): void }

/** For a sheet in which no column names the asset. */
export function AssetQuestion({ safe, chosen, onChoose }: Props): ReactNode {
  const held = useHoldings(safe).holdings.map(({ token, symbol }): [string, string] =>
    token ? [token, `${reveal(shorten(symbol))} (${briefAddress(token)})`] : ['coin', symbol],
  )
  const [typed, setTyped] = useState<string>()
  const other = typed ?? (chosen && !held.some(([asset]) => asset === chosen) ? chosen : undefined)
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
        <div className="grow">
          <Field
            label="Token address"
            className="mono"
            value={other}
            error={other ? attempt(() => parseAddress(other)).error : undefined}
            onChange={(text) => {
              setTyped(text)
              onChoose(attempt(() => parseAddress(text)).value)
            }}
          />
        </div>
      )}
    </div>
  )
}
