// A new owner's proof, as one line for a chat. It needs no checksum, since its signature covers all of it.
import type { Hex } from 'viem'
import * as z from 'zod/mini'
import { invalid } from '../core/errors'
import { chainId, parse } from '../core/schemas'
import { type KeyProof, ownerProofSchema } from '../safe/keyProof'
import { acceptText, unwrapped } from './input'

const prefix = 'web+shards:key-proof#'

// The date is last: it has a fixed length, so a cut shows, and words that follow cannot join the signature.
const pattern = /web\+shards:key-proof#(\d+)\.(\w+)\.(\w+)\.(\w+)\.(\d{4}-\d\d-\d\d)/

const schema = z.extend(ownerProofSchema, { chainId })

export const isProofLink = (text: string): boolean => text.includes(prefix)

export const writeProofLink = (proof: KeyProof): string =>
  prefix + [proof.chainId, proof.safe, proof.owner, proof.signature, proof.date].join('.')

/** Finds the link among other words. Its signature is not checked. */
export function readProofLink(given: string): KeyProof {
  const text = acceptText(given)
  if (!isProofLink(text)) throw invalid(`This is no proof of a key. One begins with "${prefix}".`)
  if (text.indexOf(prefix) !== text.lastIndexOf(prefix))
    throw invalid('This text holds several proofs. Give one at a time.')
  const [, id, safe, owner, signature, date] = pattern.exec(unwrapped(text)) ?? []
  if (!date) throw invalid('This proof is cut off or was changed on the way. Copy it again.')
  return parse(schema, { chainId: id, safe, owner, signature, date }, 'The proof')
}

/** Finds a signature as wallets and chats give it. Only a key's has a known length, so a contract's must stand alone. */
export function readBareSignature(given: string): Hex {
  const text = acceptText(given)
  const joined = unwrapped(text)
  const [digits] =
    /(?<=^0x)[\da-f]*$/i.exec(joined) ??
    /(?<=0x)[\da-f]{130}/i.exec(joined) ??
    /\b[\da-f]{130}\b/i.exec(text) ??
    []
  if (digits === undefined)
    throw invalid(`This holds no whole signature, and no proof that begins with "${prefix}". Copy it again.`)
  return parse(ownerProofSchema.shape.signature, `0x${digits}`, 'The signature')
}
