import * as z from 'zod/mini'
import { sameAddress } from '../core/addresses'
import { invalid } from '../core/errors'
import { address, chainId, hex, orElse, parse, uint } from '../core/schemas'
import { texts } from '../core/texts'
import type { AddedSafe } from '../domain/safes'
import { type Call, call, deployment } from '../safe/transactions'
import { copiedIdOf } from '../wallet/engine'
import { answerOf, askUser } from '../wallet/requests/askUser'
import { connectedSafe, type Handlers, isSentAgain } from './context'

/** Some dapps write a missing field as "" or "0x". */
const blankOr = <T>(schema: z.ZodMiniType<T>): z.ZodMiniType<T | undefined> =>
  orElse(
    z.pipe(
      z.transform((input: unknown) => (input === '' || input === '0x' ? undefined : input)),
      z.optional(schema),
    ),
    undefined,
  )

export const dappCallSchema = z.object({
  from: blankOr(address),
  chainId: blankOr(chainId),
  to: blankOr(address),
  value: blankOr(uint),
  data: blankOr(hex),
  input: blankOr(hex),
})

const transactionSchema = z.extend(dappCallSchema, {
  gas: blankOr(uint),
  authorizationList: z.optional(z.unknown()),
})

export function toCall(
  { to, value = 0n, data, input }: z.infer<typeof dappCallSchema>,
  safe: AddedSafe,
): Call {
  if (data && input && data !== input)
    throw invalid('The transaction has both "data" and "input", and they differ.')
  const bytes = data ?? input
  if (to) return call(to, bytes, value)
  if (!bytes) throw invalid('A transaction needs a "to" address, or the code of a contract to deploy.')
  return deployment(bytes, value, safe.state.libraries)
}

export const transactionHandlers: Handlers = {
  eth_sendTransaction(context, [input]) {
    if (isSentAgain(context)) return answerOf(context.engine, context.id)
    const safe = connectedSafe(context)
    const transaction = parse(transactionSchema, input, 'Transaction')
    if (transaction.from && !sameAddress(transaction.from, safe.safe)) throw invalid(texts.addressInvalid)
    const served = copiedIdOf(context.engine, safe.chainId)
    if (transaction.chainId && transaction.chainId !== served)
      throw invalid(
        `The transaction is for chain ${transaction.chainId}, but the Safe is on chain ${served}.`,
      )
    if (transaction.authorizationList) throw invalid('A Safe cannot send an EIP-7702 transaction.')
    const reply = context.site().replyEarly ? 'id' : 'outcome'
    return askUser(context.engine, context, {
      kind: 'transaction',
      safe: safe.id,
      calls: [toCall(transaction, safe)],
      gas: transaction.gas,
      reply,
    })
  },
}
