import { blo } from 'blo'
import type { ReactNode } from 'react'

export function Identicon({ address, size = 32 }: { address: `0x${string}`; size?: number }): ReactNode {
  return <img className="identicon" src={blo(address)} width={size} height={size} alt="" />
}
