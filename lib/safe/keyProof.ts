// The short text by which an account shows that it can sign, before a Safe depends on it.
import { type Address, getAddress, type Hex, recoverMessageAddress, size } from 'viem'
import * as z from 'zod/mini'
import { limits } from '../core/limits'
import { address, hex } from '../core/schemas'
import type { SafeRef } from './state'

/** The day in UTC, as in "2026-03-31". */
export const dateAt = (time: number): string => new Date(time).toISOString().slice(0, 10)

/** A proof without its chain, which the proposal that carries it names. The date is the signer's own word. */
export const ownerProofSchema = z.object({
  safe: address,
  owner: address,
  date: z.iso.date('must be a day such as 2026-03-31'),
  signature: hex.check(
    z.refine((data) => size(data) <= limits.proofBytes, `must be at most ${limits.proofBytes} bytes`),
  ),
})

export type OwnerProof = z.infer<typeof ownerProofSchema>
export type KeyClaim = SafeRef & { owner: Address; date: string }
export type KeyProof = KeyClaim & { signature: Hex }

/** Plain ASCII, so that a hardware wallet shows it. Changing it would void every proof that has been given. */
export const proofText = ({ chainId, safe, owner, date }: KeyClaim): string =>
  [
    'I can sign with this account as an owner of this Safe.',
    `Account: ${owner}`,
    `Safe: ${safe}`,
    `Chain id: ${chainId}`,
    `Date: ${date}`,
    'This signature approves nothing and moves no funds.',
  ].join('\n')

const claimPattern =
  /^Account: (0x[\da-fA-F]{40})\nSafe: (0x[\da-fA-F]{40})\nChain id: (\d{1,15})\nDate: (\d{4}-\d\d-\d\d)$/m

/** The reverse of `proofText`. */
export function claimIn(text: string): KeyClaim | undefined {
  const [, owner, safe, chainId, date] = claimPattern.exec(text) ?? []
  if (!owner || !safe || !date) return undefined
  const claim = { chainId: Number(chainId), safe: getAddress(safe), owner: getAddress(owner), date }
  return proofText(claim) === text ? claim : undefined
}

/** False for a contract's signature too, which only the chain can confirm. */
export const isSignedByKey = (proof: KeyProof): Promise<boolean> =>
  recoverMessageAddress({ message: proofText(proof), signature: proof.signature }).then(
    (signer) => signer === proof.owner,
    () => false,
  )
