// A recorded site's reads, answered as if its steps had run.
import { type Address, type Hex, numberToHex, size, zeroAddress } from 'viem'
import * as z from 'zod/mini'
import { CodedError } from '../../core/errors'
import { asRecord } from '../../core/json'
import { address, hex, orElse, parse, uint } from '../../core/schemas'
import { callsOf, type RecordedStep, type Recording } from '../../domain/recordings'
import type { AddedSafe } from '../../domain/safes'
import { type Question, type Replayed, replay } from '../../node/replay'
import { explainRevert } from '../../safe/revert'
import { call } from '../../safe/transactions'
import { copiedIdOf, type Engine, nodeOf } from '../engine'
import { receiptOfStep, stepWith, transactionOfStep } from './recordedReceipts'

const requestSchema = z.object({
  from: orElse(address, undefined),
  to: orElse(address, undefined),
  value: orElse(uint, 0n),
  data: orElse(hex, undefined),
  input: orElse(hex, undefined),
})

function questionIn([request, , overrides]: unknown[], safe: Address): Question {
  const { from = safe, to, value, input, data = input } = parse(requestSchema, request, 'Call')
  const about = call(to ?? zeroAddress, data, value)
  if (!to) return { kind: 'creation', about, overrides }
  return from === safe
    ? { kind: 'safe-calls', about, overrides }
    : { kind: 'self-calls', about, from, overrides }
}

const ofAccount =
  (kind: Question['kind']) =>
  ([account]: unknown[]): Question => ({ kind, about: call(parse(address, account, 'Address')) })

/** What a transaction pays before its first instruction, at the most. */
const baseCostOf = (data: Hex): bigint => 21_000n + 16n * BigInt(size(data))

type Read = {
  ask(params: unknown[], safe: Address): Question
  tell(outcome: Replayed, question: Question): Hex
}

const reads: Record<string, Read | undefined> = {
  eth_call: { ask: questionIn, tell: ({ answer }) => answer },
  eth_estimateGas: {
    ask: questionIn,
    tell: ({ gasUsed }, { about }) => numberToHex(gasUsed + baseCostOf(about.data)),
  },
  eth_getBalance: { ask: ofAccount('balance'), tell: ({ answer }) => numberToHex(BigInt(answer)) },
  eth_getCode: { ask: ofAccount('code'), tell: ({ answer }) => answer },
}

/** A read of an older block is from before the steps that were recorded later. */
function stepsAt(steps: RecordedStep[], tag: unknown): RecordedStep[] {
  const number = uint.safeParse(asRecord(tag).blockNumber ?? tag).data
  if (number !== undefined) return steps.filter(({ block }) => block.number <= number)
  return tag === 'earliest' || tag === 'finalized' || tag === 'safe' ? [] : steps
}

function noteRead(
  { store }: Engine,
  recording: Recording,
  { failure }: Replayed,
): Promise<unknown> | undefined {
  const owners = recording.steps.flatMap(({ calls }, index) => calls.map(() => index + 1))
  const spoilt = failure && { step: owners[failure.index] ?? 0, reason: explainRevert(failure.reason) }
  const isNews = recording.sight !== 'seen' || spoilt?.step !== recording.spoilt?.step
  return isNews ? store.recordings.patch(recording.id, { sight: 'seen', spoilt }) : undefined
}

/** Nothing means that the node's own answer is right. */
export function readRecorded(
  engine: Engine,
  recording: Recording,
  safe: AddedSafe,
  { method, params }: { method: string; params: unknown[] },
): unknown {
  const step = stepWith(recording, params[0])
  if (step && method === 'eth_getTransactionReceipt') return receiptOfStep(step, safe)
  if (step && method === 'eth_getTransactionByHash')
    return transactionOfStep(step, safe, copiedIdOf(engine, safe.chainId))
  const read = reads[method]
  const block = params[1] ?? 'latest'
  const steps = stepsAt(recording.steps, block)
  if (!read || steps.length === 0) return undefined

  const question = { ...read.ask(params, safe.safe), block }
  return replay(nodeOf(engine, safe.chainId), safe.safe, callsOf(steps), question).then(async (outcome) => {
    if (steps.length === recording.steps.length) await noteRead(engine, recording, outcome)
    // As a node reports it, so that the site's library can decode the reason.
    if (!outcome.succeeded)
      throw new CodedError(3, 'execution reverted', outcome.answer, { kind: 'node-refused' })
    return read.tell(outcome, question)
  })
}
