import type { Address, Hex } from 'viem'
import * as z from 'zod/mini'
import { hasStatus } from '../backends/http'
import { minute } from '../core/constants'
import { failure, isKind } from '../core/errors'
import { address, orElse, uint } from '../core/schemas'
import { belongsTo, isTransaction, nonceOf, type TransactionProposal } from '../domain/proposals'
import type { AddedSafe } from '../domain/safes'
import { decodeCall } from '../safe/decode'
import { askServers, tokensOf } from '../wallet/backends/backendsOf'
import { carryOn } from '../wallet/diagnostics/log'
import { type Engine, nodeOf } from '../wallet/engine'
import { activeRecording } from '../wallet/recording/activeRecording'
import { proposalOfStep, stepWith } from '../wallet/recording/recordedReceipts'
import { describeTokens } from '../wallet/review/describeTokens'
import { findProposal } from '../wallet/sites/lookUpTransaction'
import { decodeData } from './decodeData'
import { type DetailFacts, transactionDetails } from './transactionDetails'
import { type CallFacts, isCancellation } from './transactionInfo'

const receiptSchema = z.object({ from: address, gasUsed: uint, effectiveGasPrice: orElse(uint, 0n) })

/** An app waits for the status, and so gets it without whatever a silent node withholds. */
const withoutNode = (engine: Engine): ReturnType<typeof carryOn> =>
  carryOn(engine, 'describing a transaction to an app', 'node-unreachable', 'node-refused', 'rate-limited')

async function callFacts(engine: Engine, proposal: TransactionProposal): Promise<CallFacts> {
  const { chainId, safe, payload, context } = proposal
  const call = payload.transaction
  const { kind } = decodeCall(call, safe, [])
  const [dataDecoded, tokens] = await Promise.all([
    decodeData(engine, { chainId, call, methods: context.methods }),
    kind === 'transfer' || kind === 'nft'
      ? describeTokens(engine, { chainId, tokens: [call.to] }).catch(withoutNode(engine))
      : undefined,
  ])
  return {
    dataDecoded,
    token: tokens?.[call.to],
    isTokenTrusted: tokensOf(engine, chainId).includes(call.to),
  }
}

async function executionOf(
  engine: Engine,
  { chainId, status }: TransactionProposal,
): Promise<DetailFacts['execution']> {
  if (status.step !== 'executed' && status.step !== 'failed') return undefined
  const load = (): Promise<unknown> =>
    nodeOf(engine, chainId).request('eth_getTransactionReceipt', [status.hash])
  const held = await engine.cache
    .fetch(['app receipt', chainId, status.hash], minute, load)
    .catch(withoutNode(engine))
  const receipt = receiptSchema.safeParse(held?.data).data
  return receipt && { executor: receipt.from, fee: receipt.gasUsed * receipt.effectiveGasPrice }
}

function rejectorsOf({ store }: Engine, proposal: TransactionProposal): Address[] {
  const rejection = store.proposals
    .all()
    .filter(isTransaction)
    .find(
      (each) =>
        each.id !== proposal.id &&
        belongsTo(each, proposal) &&
        nonceOf(each) === nonceOf(proposal) &&
        isCancellation(each.payload.transaction, each.safe),
    )
  return rejection?.signatures.map(({ owner }) => owner) ?? []
}

/** Answers `getTxBySafeTxHash`: from a recorded step, from a proposal, or else from the gateway. */
export async function lookUpDetails(
  engine: Engine,
  { safe, origin, safeTxHash }: { safe: AddedSafe; origin: string; safeTxHash: Hex },
): Promise<unknown> {
  const step = stepWith(activeRecording(engine, origin), safeTxHash)
  if (step) {
    const rehearsed = proposalOfStep(step, safe, engine.clock.now())
    return transactionDetails(rehearsed, safe, await callFacts(engine, rehearsed))
  }
  const proposal = await findProposal(engine, safe.chainId, safeTxHash, { safe })
  if (proposal?.hash === safeTxHash) {
    const [facts, execution] = await Promise.all([callFacts(engine, proposal), executionOf(engine, proposal)])
    return transactionDetails(proposal, safe, {
      ...facts,
      execution,
      rejectors: rejectorsOf(engine, proposal),
    })
  }
  try {
    return (await askServers(engine, safe.chainId, (backend) => backend.rawDetails?.(safeTxHash))).data
  } catch (cause) {
    // Providers try any hash here before they take it for a chain transaction's, so this is no fault.
    if (isKind(cause, 'no-backend') || hasStatus(cause, 404))
      throw failure('not-possible', 'Transaction not found', { cause })
    throw cause
  }
}
