// A transaction or a message as Safe's Transaction Service gives it.
import { type Address, concatHex, type Hex, keccak256, zeroAddress } from 'viem'
import * as z from 'zod/mini'
import { invalid } from '../../core/errors'
import { asRecord } from '../../core/json'
import { limits } from '../../core/limits'
import { unique } from '../../core/lists'
import { listedChainIds } from '../../core/prefixes'
import { address, hash, hex, orElse, parse } from '../../core/schemas'
import { count } from '../../core/text'
import { hashesOf, type Payload } from '../../safe/hashes'
import type { Message } from '../../safe/messages'
import { transactionSchema } from '../../safe/transactions'
import { parseTypedData } from '../../safe/typedData'
import { readOriginField } from '../origin'
import type { ForeignProposal } from './foreign'

const source = "The Transaction Service's JSON"

const envelopeSchema = z.object({
  safe: address,
  confirmations: z.nullish(
    z
      .array(z.object({ owner: address, signature: z.nullish(hex) }))
      .check(z.maxLength(limits.owners, `must be at most ${limits.owners}`)),
  ),
})

const fieldsSchema = z.extend(transactionSchema, {
  data: orElse(hex, '0x'),
  gasToken: orElse(address, zeroAddress),
  refundReceiver: orElse(address, zeroAddress),
})

const isItem = (json: unknown): boolean => {
  const item = asRecord(json)
  return ('safeTxHash' in item && 'to' in item) || ('messageHash' in item && 'message' in item)
}

export const isServiceJson = (json: unknown): boolean => isItem(json) || Array.isArray(asRecord(json).results)

/** Asked for one nonce, the service answers with a list. */
function soleItem(json: unknown): Record<string, unknown> {
  const { results } = asRecord(json)
  if (isItem(json) || !Array.isArray(results)) return asRecord(json)
  if (results.length !== 1)
    throw invalid(
      `${source} lists ${count(results.length, 'entry', 'entries')}, and Shards opens one at a time. Ask the service for one by its hash.`,
    )
  if (!isItem(results[0])) throw invalid(`${source} lists something that is no Safe transaction or message.`)
  return asRecord(results[0])
}

/** The service hashes a string as text, even when it looks like hex. */
const readMessage = (message: unknown): Message =>
  typeof message === 'string'
    ? { kind: 'text', text: message }
    : { kind: 'typed', typedData: parseTypedData(message) }

const emptyPayload: Payload = { kind: 'message', message: { kind: 'text', text: '' } }

/** The JSON names no chain, but its hash covers one. The payload can be large, so it is hashed only once. */
function findDomain(
  { safe, payload, claimed }: { safe: Address; payload: Payload; claimed: Hex },
  chainIds: readonly number[],
): Pick<ForeignProposal, 'chainId' | 'hashesChain'> {
  const old = hashesOf({ chainId: 0, safe, safeVersion: '1.1.1', payload })
  if (old.hash === claimed) return { hashesChain: false }
  const chainId = unique([...chainIds, ...listedChainIds()]).find((id) => {
    const { domainHash } = hashesOf({ chainId: id, safe, safeVersion: '1.3.0', payload: emptyPayload })
    return keccak256(concatHex(['0x1901', domainHash, old.messageHash])) === claimed
  })
  if (!chainId)
    throw invalid(
      `${source} states the hash ${claimed}, which its fields give on no network that Shards knows. They were changed, or it is for another network.`,
    )
  return { chainId, hashesChain: true }
}

/** `chainIds` are tried besides those that Safe has deployed to. */
export function readServiceJson(json: unknown, chainIds: readonly number[]): ForeignProposal {
  const item = soleItem(json)
  const { safe, confirmations } = parse(envelopeSchema, item, source)
  const hashField = 'safeTxHash' in item ? 'safeTxHash' : 'messageHash'
  const claimed = parse(hash, item[hashField], `${source}: ${hashField}`)
  const payload: Payload =
    hashField === 'safeTxHash'
      ? { kind: 'transaction', transaction: parse(fieldsSchema, item, source) }
      : { kind: 'message', message: readMessage(item.message) }
  return {
    source,
    safe,
    ...findDomain({ safe, payload, claimed }, chainIds),
    payload,
    signatures: (confirmations ?? []).flatMap(({ owner, signature }) =>
      signature ? [{ signer: owner, data: signature }] : [],
    ),
    context: readOriginField(item.origin),
  }
}
