import type { ReactNode } from 'react'
import type { Address } from 'viem'
import { briefAddress } from '../../core/text'
import { useNames } from './names'

/** An address within a line of text: its name, or else four digits from each end. */
export const PartyName = ({ chainId, address }: { chainId: number; address: Address }): ReactNode =>
  useNames(chainId)(address) ?? <span className="mono unbroken">{briefAddress(address)}</span>

const mostNamed = 4

export function PartyNames({ chainId, addresses }: { chainId: number; addresses: Address[] }): ReactNode {
  const named = addresses.length > mostNamed ? addresses.slice(0, mostNamed - 1) : addresses
  return (
    <>
      {named.map((address, index) => (
        <span key={address}>
          {index > 0 && ', '}
          <PartyName chainId={chainId} address={address} />
        </span>
      ))}
      {named.length < addresses.length && ` and ${addresses.length - named.length} more`}
    </>
  )
}
