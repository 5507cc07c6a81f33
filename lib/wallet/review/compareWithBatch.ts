import { invalid } from '../../core/errors'
import { parseJson } from '../../core/json'
import { compareCalls, type Difference, type Side } from '../../domain/review/compareCalls'
import { readBatch } from '../../formats/batch'
import { callsFor } from '../../formats/batchContent'
import { decodeCall } from '../../safe/decode'
import type { Signable } from '../../safe/hashes'
import type { Method } from '../../safe/methods'
import { batch, type Call, toTransaction } from '../../safe/transactions'
import { type Engine, safeOf } from '../engine'
import { reviewWith } from './reviewWith'
import { sourcesOf } from './sourcesOf'

/** `remarks` are the differences that are in no call, and `warnings` what is wrong with the file itself. */
export type Comparison = {
  isIdentical: boolean
  differences: Difference[]
  remarks: string[]
  warnings: string[]
}

/** Compares a transaction with the batch file that a team voted on. The bytes decide, and the words only explain. */
export async function compareWithBatch(
  engine: Engine,
  { signable, text, methods = [] }: { signable: Signable; text: string; methods?: Method[] },
): Promise<Comparison> {
  const { chainId, safe, payload } = signable
  if (payload.kind !== 'transaction') throw invalid('A message has no calls to compare.')
  const file = readBatch(parseJson(text))
  const { libraries } = safeOf(engine, signable).state
  const action = decodeCall(payload.transaction, safe, libraries)
  const sources = await sourcesOf(engine, signable, 'words')

  async function sidesOf(calls: Call[]): Promise<Side[]> {
    if (calls.length === 0) return []
    const transaction = toTransaction(batch(calls, libraries), 0n)
    const review = await reviewWith(sources, {
      safe,
      methods: [...file.methods, ...methods],
      payload: { kind: 'transaction', transaction },
    })
    const whole = {
      reading: 'words' as const,
      source: '',
      text: review.headline,
      fields: [],
      calls: review.calls,
    }
    return calls.map((call, index) => ({
      number: index + 1,
      call,
      shown: (review.calls.length === calls.length && review.calls[index]) || whole,
    }))
  }

  const own = (action.kind === 'batch' ? action.actions : [action]).map(({ call }) => call)
  const differences = compareCalls(await sidesOf(own), await sidesOf(callsFor(file, undefined, libraries)))
  const remarks = [
    file.chainId !== chainId && `The file is for chain ${file.chainId}, and this is on chain ${chainId}.`,
    file.safe && file.safe !== safe && `The file was made for another Safe, ${file.safe}.`,
    payload.transaction.gasPrice > 0n && 'This pays a gas refund, which no batch file holds.',
  ].filter((remark) => typeof remark === 'string')
  return {
    isIdentical: differences.length + remarks.length === 0,
    differences,
    remarks,
    warnings: file.warnings,
  }
}
