import type { Address, Hex } from 'viem'
import { magicValue } from '../core/constants'
import { bytesValidatorAbi, hashValidatorAbi, safeAbi } from '../safe/abi'
import { hashesOf, type Signable } from '../safe/hashes'
import { innerOf, kindOf, type OwnerSignature } from '../safe/signatures'
import { isAtLeast } from '../safe/versions'
import { mapRead, type Read, read, readAll } from './lens'
import type { Node } from './node'

export const hasApproved = (safe: Address, owner: Address, hash: Hex): Read<boolean> =>
  mapRead(read(safe, safeAbi, 'approvedHashes', [owner, hash]), (flag) => flag !== 0n)

export const acceptsSignature = (contract: Address, hash: Hex, signature: Hex): Read<boolean> =>
  mapRead(
    read(contract, hashValidatorAbi, 'isValidSignature', [hash, signature]),
    (magic) => magic === magicValue.hash,
  )

/** Keeps the signatures that the Safe would accept now. A key's needs no question: recovery has proved it. */
export async function confirmSignatures<S extends OwnerSignature>(
  node: Node,
  signable: Signable,
  signatures: readonly S[],
): Promise<S[]> {
  const claimed = signatures.filter(({ data }) => ['approval', 'contract'].includes(kindOf(data)))
  if (claimed.length === 0) return [...signatures]
  const { hash, preimage } = hashesOf(signable)
  const questions = claimed.map(({ owner, data }) => {
    if (kindOf(data) === 'approval') return hasApproved(signable.safe, owner, hash)
    if (isAtLeast(signable.safeVersion, '1.5.0')) return acceptsSignature(owner, hash, innerOf(data))
    return mapRead(
      read(owner, bytesValidatorAbi, 'isValidSignature', [preimage, innerOf(data)]),
      (magic) => magic === magicValue.bytes,
    )
  })
  const results = await readAll(node, questions)
  const refused = claimed.filter((_, index) => !results[index])
  return signatures.filter((signature) => !refused.includes(signature))
}
