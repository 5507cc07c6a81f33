import * as z from 'zod/mini'
import { type DataDecoded, decodeData } from '../apps/decodeData'
import { readTransactions } from '../apps/readTransactions'
import { parseJson } from '../core/json'
import { limits } from '../core/limits'
import { address, hex, parse } from '../core/schemas'
import type { AddedSafe } from '../domain/safes'
import { dappCallSchema, toCall } from '../provider/transactions'
import { type Call, call } from '../safe/transactions'
import { type Engine, safeOf } from '../wallet/engine'
import { tooManyCalls } from '../wallet/requests/askUser'
import { type Explanation, explainCalls } from '../wallet/sites/explainCalls'
import { text } from './inputs'

export const inspectorInputs = {
  explainRead: z.object({ chainId: z.int(), to: address, data: hex }),
  explainSend: z.object({
    safe: text,
    origin: text,
    method: text,
    params: text,
    at: z.number(),
    isAnswered: z.boolean(),
  }),
}

type InputOf<Name extends keyof typeof inspectorInputs> = z.infer<(typeof inspectorInputs)[Name]>

function callsIn(method: string, params: unknown, safe: AddedSafe): Call[] {
  if (method === 'sendTransactions') return readTransactions(params).calls
  const [first] = [params].flat()
  const calls =
    method === 'wallet_sendCalls'
      ? parse(z.object({ calls: z.array(dappCallSchema) }), first, 'Calls').calls
      : [parse(dappCallSchema, first, 'Transaction')]
  return calls.map((each) => toCall(each, safe))
}

function explainSend(
  engine: Engine,
  { method, params, ...sent }: InputOf<'explainSend'>,
): Promise<Explanation> {
  const safe = safeOf(engine, sent.safe)
  const calls = callsIn(method, parseJson(params), safe)
  if (calls.length > limits.calls) throw tooManyCalls()
  return explainCalls(engine, { ...sent, safe, calls })
}

const explainRead = (
  engine: Engine,
  { chainId, to, data }: InputOf<'explainRead'>,
): Promise<DataDecoded | null> => decodeData(engine, { chainId, call: call(to, data) })

/** The commands by which the app host's inspector puts a logged message into words. */
export const inspectorCommands = { explainRead, explainSend }
