// The `tx` part of an Eternal Safe link: a transaction and its signatures, as JSON in base64.
import * as z from 'zod/mini'
import { invalid } from '../../core/errors'
import { parseJson } from '../../core/json'
import { limits } from '../../core/limits'
import { address, hex, parse } from '../../core/schemas'
import type { SafeRef } from '../../safe/state'
import { transactionSchema } from '../../safe/transactions'
import { fromBase64 } from '../base64'
import type { ForeignProposal } from './foreign'

const source = 'The Eternal Safe link'

const contentSchema = z.object({
  data: transactionSchema,
  // The entries of a Map.
  signatures: z.object({
    value: z
      .array(z.tuple([z.unknown(), z.object({ signer: address, data: hex })]))
      .check(z.maxLength(limits.owners, `must be at most ${limits.owners}`)),
  }),
})

function decode(content: string): unknown {
  // A query reads base64's plus sign as a space.
  const text = new TextDecoder().decode(fromBase64(content.replaceAll(' ', '+')))
  try {
    return parseJson(text)
  } catch (cause) {
    throw invalid(`${source} is cut off or was changed on the way. Copy it again.`, cause)
  }
}

export function readEternalSafe(ref: SafeRef, content: string): ForeignProposal {
  const { data: transaction, signatures } = parse(contentSchema, decode(content), source)
  return {
    source,
    ...ref,
    payload: { kind: 'transaction', transaction },
    signatures: signatures.value.map(([, signature]) => signature),
  }
}
