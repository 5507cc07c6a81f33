// What a Safe asks of an owner that is a contract depends on the versions of the Safe and of its handler.

import type { Address, Hex } from 'viem'
import { deploymentAt } from './deployments'
import { hashesOf, type Signable, typedDataOf } from './hashes'
import { digestOf, type Message } from './messages'
import type { SafeState } from './state'
import { isAtLeast, type SafeVersion } from './versions'

/** Which `isValidSignature` is called: EIP-1271's takes a hash, and that of its draft takes bytes. */
export type ValidatorForm = 'hash' | 'bytes'

/** `message` is what a Safe signs in order to answer the question. */
export type OwnerQuestion = { form: ValidatorForm; data: Hex; message: Message }

/** The release whose code answers the bytes form. An unknown handler is taken to behave as the Safe's own would. */
export const validatorVersion = (version: SafeVersion, handler: Address | undefined): SafeVersion =>
  (isAtLeast(version, '1.3.0') && handler && deploymentAt(handler)?.version) || version

export function questionForOwner(signable: Signable, handler: Address | undefined): OwnerQuestion {
  const { safeVersion, payload } = signable
  const { hash, preimage } = hashesOf(signable)
  const typedData = typedDataOf(signable)
  if (isAtLeast(safeVersion, '1.5.0'))
    return { form: 'hash', data: hash, message: { kind: 'typed', typedData } }
  // Before 1.4.1 the question is passed on as it came, with nothing in it that names this Safe.
  return payload.kind === 'message' && !isAtLeast(validatorVersion(safeVersion, handler), '1.4.1')
    ? { form: 'bytes', data: digestOf(payload.message), message: payload.message }
    : { form: 'bytes', data: preimage, message: { kind: 'preimage', typedData } }
}

/** Whether a Safe checks its owners' signatures in this form. Nothing means that its handler is not a known one. */
export function hasValidator(
  { version, fallbackHandler }: SafeState,
  form: ValidatorForm,
): boolean | undefined {
  if (form === 'bytes' && !isAtLeast(version, '1.3.0')) return true
  if (!fallbackHandler) return false
  const handler = deploymentAt(fallbackHandler)
  if (!handler) return undefined
  if (handler.name !== 'CompatibilityFallbackHandler' && handler.name !== 'ExtensibleFallbackHandler')
    return false
  // 1.5.0's handlers dropped the bytes form, and call a function that older Safes lack.
  return !isAtLeast(handler.version, '1.5.0') || (form === 'hash' && isAtLeast(version, '1.5.0'))
}
