import { type ReactNode, useMemo } from 'react'
import type { Address } from 'viem'
import { uniqueBy } from '../../core/lists'
import { briefAddress } from '../../core/text'
import type { Asset, LedgerEntry } from '../../domain/books/ledger'
import { symbolOf } from '../../domain/books/words'
import type { AddedSafe } from '../../domain/safes'
import { useHoldings } from '../assets/useHoldings'
import { Select } from '../kit/Field'
import { useChain } from '../state/tables'

type Props = {
  safe: AddedSafe
  entries: readonly LedgerEntry[]
  value: string
  onChange(token: string): void
}

/** Offers what the Safe holds and what has moved. Anyone can give a token any symbol, so an unlisted one shows its address. */
export function TokenFilter({ safe, entries, value, onChange }: Props): ReactNode {
  const { currency } = useChain(safe.chainId)
  const { holdings } = useHoldings(safe)
  const options = useMemo(() => {
    const assets: Asset[] = [
      ...holdings.map(({ token, symbol }) => ({ token, symbol, isListed: true })),
      ...entries.flatMap(({ movements }) => movements),
      ...(value.startsWith('0x') ? [{ token: value as Address, isListed: true }] : []),
    ]
    return uniqueBy(assets, ({ token }) => token).map((asset): [string, string] => [
      asset.token ?? 'coin',
      symbolOf(currency, asset) + (asset.token && !asset.isListed ? ` (${briefAddress(asset.token)})` : ''),
    ])
  }, [holdings, entries, value, currency])
  return <Select label="Token" value={value} options={[['', 'All'], ...options]} onChange={onChange} />
}
