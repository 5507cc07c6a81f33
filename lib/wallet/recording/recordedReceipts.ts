// What a site is told of a step. Its client has to take it for a mined transaction, or it would wait for ever.
import { numberToHex, pad, zeroHash } from 'viem'
import { asText } from '../../core/json'
import type { TransactionProposal } from '../../domain/proposals'
import type { RecordedStep, Recording } from '../../domain/recordings'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { decodeCall } from '../../safe/decode'
import { isOwnDeployment } from '../../safe/newContracts'
import { batch, toTransaction } from '../../safe/transactions'
import { newProposal } from '../../wallet/proposals/propose'

export const stepWith = (recording: Recording | undefined, hash: unknown): RecordedStep | undefined =>
  recording?.steps.find((step) => step.hash === asText(hash).toLowerCase())

const placeOf = ({ block }: RecordedStep): object => ({
  blockNumber: numberToHex(block.number),
  blockHash: block.hash,
  transactionIndex: '0x0',
})

export function receiptOfStep(step: RecordedStep, { safe, state }: AddedSafe): Record<string, unknown> {
  const place = { ...placeOf(step), transactionHash: step.hash }
  return {
    ...place,
    status: '0x1',
    type: '0x0',
    from: safe,
    to: step.deployed ? null : batch(step.calls, state.libraries).to,
    contractAddress: step.deployed ?? null,
    gasUsed: numberToHex(step.gasUsed),
    cumulativeGasUsed: numberToHex(step.gasUsed),
    effectiveGasPrice: '0x0',
    logs: step.logs.map((log, index) => ({ ...log, ...place, logIndex: numberToHex(index), removed: false })),
    logsBloom: pad('0x', { size: 256 }),
  }
}

/** Clients work out a new contract's address from the sender and nonce of its transaction. */
function asDeployment(
  { calls, creationNonce }: RecordedStep,
  { safe, state }: AddedSafe,
): object | undefined {
  const action = decodeCall(batch(calls, state.libraries), safe, state.libraries)
  if (creationNonce === undefined || !isOwnDeployment(action)) return undefined
  return { to: null, nonce: numberToHex(creationNonce), input: action.code, value: numberToHex(action.value) }
}

export function transactionOfStep(step: RecordedStep, added: AddedSafe, chainId: number): object {
  const { safe, state } = added
  const { to, value, data } = batch(step.calls, state.libraries)
  return {
    ...placeOf(step),
    hash: step.hash,
    chainId: numberToHex(chainId),
    from: safe,
    to,
    value: numberToHex(value),
    input: data,
    gas: numberToHex(step.gasUsed),
    gasPrice: '0x0',
    type: '0x0',
    // No account reaches this nonce, so no client goes looking for a replacement of it.
    nonce: '0x7fffffff',
    v: '0x1b',
    r: zeroHash,
    s: zeroHash,
    ...asDeployment(step, added),
  }
}

/** For a Safe App, which asks after a proposal and not after a receipt. It is never stored. */
export function proposalOfStep(
  { calls, hash, block }: RecordedStep,
  safe: AddedSafe,
  at: number,
): TransactionProposal {
  const { state } = safe
  const payload = {
    kind: 'transaction',
    transaction: toTransaction(batch(calls, state.libraries), state.nonce),
  } as const
  const status = { step: 'executed', hash, block: block.number, at } as const
  return { ...newProposal({ ...domainOf(safe), payload }, at), payload, hash, status }
}
