// What a site is told of the calls that it sent by EIP-5792.

import { numberToHex } from 'viem'
import { codes, failure } from '../core/errors'
import { asText } from '../core/json'
import { isPending, type TransactionProposal } from '../domain/proposals'
import { copiedIdOf, safeOf } from '../wallet/engine'
import { receiptOfStep, stepWith } from '../wallet/recording/recordedReceipts'
import { findProposal, receiptOf } from '../wallet/sites/lookUpTransaction'
import type { Context, Handlers } from './context'
import { connectedSafe } from './context'

type Bundle = {
  chainId: number
  isLegacy: boolean
  proposal?: TransactionProposal
  recordedReceipt?: Record<string, unknown>
  /** A step of a recording that is stopped. A site that is told "dropped" would ask for it again. */
  isInReview?: boolean
}

const statusCodes = { pending: 100, executed: 200, dropped: 400, failed: 500 }

/** `isLegacy` is for calls sent in version 1.0 of the standard, whose clients read other replies. */
export const bundleKey = (origin: string, id: string, isLegacy = false): string =>
  `${isLegacy ? '1.0 ' : ''}${origin} ${id}`

const unknownBundle = (message: string): Error =>
  failure('not-possible', message, { code: codes.unknownBundle })

async function bundleOf(context: Context, id: unknown): Promise<Bundle> {
  const { engine, asker } = context
  const [current, legacy] = await Promise.all(
    [false, true].map((isLegacy) => engine.store.bundles.find(bundleKey(asker.origin, asText(id), isLegacy))),
  )
  const bundle = current ?? legacy
  if (!bundle) throw unknownBundle('This site has sent no calls with this id.')
  const { chainId, hash } = bundle
  const recording = engine.store.recordings.get(asker.origin)
  const step = stepWith(recording, hash)
  if (step && recording?.review) return { chainId, isLegacy: !current, isInReview: true }
  if (recording && step)
    return {
      chainId,
      isLegacy: !current,
      recordedReceipt: receiptOfStep(step, safeOf(engine, recording.safe)),
    }
  const proposal = await findProposal(engine, chainId, hash)
  // By its address, since a site may move to another network while it waits. "Dropped" would be false.
  if (proposal && proposal.safe !== connectedSafe(context).safe)
    throw failure('unauthorized', 'This site is no longer connected to the Safe that has these calls.')
  return { chainId, isLegacy: !current, proposal }
}

function inBrief(receipt: Record<string, unknown>): object {
  const { logs, status, blockHash, blockNumber, gasUsed, transactionHash } = receipt
  return { logs, status, blockHash, blockNumber, gasUsed, transactionHash }
}

async function progressOf(
  { engine }: Context,
  { proposal, recordedReceipt, isInReview }: Bundle,
): Promise<{ step: keyof typeof statusCodes; receipts?: object[] }> {
  if (recordedReceipt) return { step: 'executed', receipts: [inBrief(recordedReceipt)] }
  if (isInReview) return { step: 'pending' }
  if (!proposal || proposal.status.step === 'replaced') return { step: 'dropped' }
  const receipt = isPending(proposal) ? null : await receiptOf(engine, proposal)
  if (!receipt) return { step: 'pending' }
  return { step: proposal.status.step === 'executed' ? 'executed' : 'failed', receipts: [inBrief(receipt)] }
}

export const bundleStatusHandlers: Handlers = {
  async wallet_getCallsStatus(context, [id]) {
    const bundle = await bundleOf(context, id)
    const { chainId, isLegacy } = bundle
    const { step, ...mined } = await progressOf(context, bundle)
    const common = { id, chainId: numberToHex(copiedIdOf(context.engine, chainId)), atomic: true, ...mined }
    if (!isLegacy) return { version: '2.0.0', ...common, status: statusCodes[step] }
    // 1.0 has no word for this, and "PENDING" would keep the site waiting for ever.
    if (step === 'dropped') throw failure('would-fail', 'These calls were replaced or discarded.')
    return { version: '1.0', ...common, status: step === 'pending' ? 'PENDING' : 'CONFIRMED' }
  },

  async wallet_showCallsStatus(context, [id]) {
    const { proposal, recordedReceipt, isInReview } = await bundleOf(context, id)
    if (recordedReceipt || isInReview) return void (await context.engine.show('/'))
    if (!proposal) throw unknownBundle('These calls were discarded.')
    await context.engine.show(`/proposals/${proposal.id}`)
  },
}
