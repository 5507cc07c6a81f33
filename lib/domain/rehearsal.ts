// A rehearsal network's owners are played by its node. That stands where a wallet would, and is never stored as one.
import type { Address } from 'viem'
import type { SignerRef } from './requests'

/** Sends what needs no owner, so that no account of the developer's has its nonce moved. Nobody has its key. */
export const rehearsalSender: Address = '0x0000000000000000000000000000000000007357'

export const rehearsalConnectionId = (chainId: number): string => `rehearsal:${chainId}`

/** The network whose node a connection stands for, if it is no wallet. */
export function rehearsedBy({ connection }: Pick<SignerRef, 'connection'>): number | undefined {
  const [, chainId] = /^rehearsal:(\d+)$/.exec(connection) ?? []
  return chainId ? Number(chainId) : undefined
}
