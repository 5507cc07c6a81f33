import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { uniqueBy } from '../../core/lists'
import { briefAddress, reveal, shorten } from '../../core/text'
import { Select } from '../kit/Field'

/** `token` is absent for the network's own currency. */
export type AssetName = { token?: Address; symbol: string }

type Props = {
  assets: AssetName[]
  value: Address | undefined
  error?: string
  onChange(token: Address | undefined): void
}

export function AssetSelect({ assets, value, error, onChange }: Props): ReactNode {
  return (
    <Select
      label="Asset"
      value={value ?? ''}
      error={error}
      options={uniqueBy(assets, ({ token }) => token).map(({ token, symbol }) => [
        token ?? '',
        `${reveal(shorten(symbol))}${token ? ` (${briefAddress(token)})` : ''}`,
      ])}
      onChange={(token) => onChange((token as Address) || undefined)}
    />
  )
}
