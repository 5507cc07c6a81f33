import type { Address, Hex } from 'viem'
import { magicValue } from '../core/constants'
import { bytesValidatorAbi, hashValidatorAbi, safeAbi } from '../safe/abi'
import { questionForOwner } from '../safe/contractOwners'
import { hashesOf, type Signable } from '../safe/hashes'
import { innerOf, isKnownTo, kindOf, type OwnerSignature } from '../safe/signatures'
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
  fallbackHandler?: Address,
): Promise<S[]> {
  const known = signatures.filter(({ data }) => isKnownTo(signable.safeVersion, data))
  const claimed = known.filter(({ data }) => ['approval', 'contract'].includes(kindOf(data)))
  if (claimed.length === 0) return known
  const { hash } = hashesOf(signable)
  const asked = questionForOwner(signable, fallbackHandler)
  const questions = claimed.map(({ owner, data }) => {
    if (kindOf(data) === 'approval') return hasApproved(signable.safe, owner, hash)
    if (asked.form === 'hash') return acceptsSignature(owner, asked.data, innerOf(data))
    return mapRead(
      read(owner, bytesValidatorAbi, 'isValidSignature', [asked.data, innerOf(data)]),
      (magic) => magic === magicValue.bytes,
    )
  })
  const results = await readAll(node, questions)
  const refused = claimed.filter((_, index) => !results[index])
  return known.filter((signature) => !refused.includes(signature))
}
