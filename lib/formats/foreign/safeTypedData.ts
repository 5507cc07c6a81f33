// The EIP-712 request that an owner's wallet shows for a Safe transaction.
import * as z from 'zod/mini'
import { invalid } from '../../core/errors'
import { asRecord } from '../../core/json'
import { address, chainId, parse } from '../../core/schemas'
import { quote } from '../../core/text'
import { hashesOf } from '../../safe/hashes'
import { transactionSchema } from '../../safe/transactions'
import { parseTypedData, typedDataHashes } from '../../safe/typedData'
import type { ForeignProposal } from './foreign'

const source = 'The typed data'

const domainSchema = z.object({ chainId: z.optional(chainId), verifyingContract: address })

export const isTypedData = (json: unknown): boolean =>
  ['domain', 'message'].every((key) => key in asRecord(json))

export function readSafeTypedData(json: unknown): ForeignProposal {
  const typedData = parseTypedData(json)
  if (typedData.primaryType === 'SafeMessage')
    throw invalid(
      "This typed data holds only a message's hash, so it cannot be reviewed. Ask for the message's link or file.",
    )
  if (typedData.primaryType !== 'SafeTx')
    throw invalid(
      `This typed data is of the type ${quote(typedData.primaryType)}. A Safe transaction's is SafeTx.`,
    )
  const { chainId: id, verifyingContract: safe } = parse(domainSchema, typedData.domain, `${source}'s domain`)
  const transaction = parse(transactionSchema, typedData.message, `${source}'s message`)
  const payload = { kind: 'transaction', transaction } as const
  // With a field more or another type, the wallet would sign something else than the review shows.
  const { hash } = hashesOf({ chainId: id ?? 0, safe, safeVersion: id ? '1.3.0' : '1.1.1', payload })
  if (hash !== typedDataHashes(typedData).hash)
    throw invalid(
      "This typed data is named SafeTx, but its types or its domain are not a Safe's. Do not sign it.",
    )
  return { source, chainId: id, safe, hashesChain: id !== undefined, payload, signatures: [] }
}
