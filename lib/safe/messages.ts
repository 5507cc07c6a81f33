import { type Address, encodeFunctionData, type Hex, hashMessage } from 'viem'
import * as z from 'zod/mini'
import { hex } from '../core/schemas'
import { libraryAbi } from './abi'
import { pickLibrary } from './deployments'
import { type Call, delegateCall } from './transactions'
import { typedDataHashes, typedDataSchema } from './typedData'
import { utf8Of } from './utf8'

export const messageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('text'), text: z.string() }),
  z.object({ kind: z.literal('bytes'), data: hex }),
  z.object({ kind: z.literal('typed'), typedData: typedDataSchema }),
  // A Safe older than 1.5.0 hands its contract owners the 66 bytes that it hashes, and not their hash.
  z.object({ kind: z.literal('preimage'), typedData: typedDataSchema }),
])

export type Message = z.infer<typeof messageSchema>

/** The bytes that a verifier passes to the Safe's `isValidSignature`. */
export function digestOf(message: Message): Hex {
  switch (message.kind) {
    case 'text':
      return hashMessage(message.text)
    case 'bytes':
      return hashMessage({ raw: message.data })
    case 'typed':
      return typedDataHashes(message.typedData).hash
    case 'preimage':
      return typedDataHashes(message.typedData).preimage
  }
}

/** What `personal_sign` was given: hex is bytes, shown as text when it is UTF-8; all else is text. */
export function personalMessage(input: string): Message {
  const bytes = hex.safeParse(input)
  if (!bytes.success) return { kind: 'text', text: input }
  const text = utf8Of(bytes.data)
  return text === undefined ? { kind: 'bytes', data: bytes.data } : { kind: 'text', text }
}

/** Marks the message as signed in the Safe's storage, after which the empty signature is valid for it. */
export const signOnChain = (message: Message, libraries: readonly Address[]): Call =>
  delegateCall(
    pickLibrary('SignMessageLib', libraries),
    encodeFunctionData({ abi: libraryAbi, functionName: 'signMessage', args: [digestOf(message)] }),
  )
