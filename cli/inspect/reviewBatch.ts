import { type Address, getAddress, keccak256, slice, stringToHex } from 'viem'
import type { Review } from '../../lib/domain/review/review'
import type { Batch } from '../../lib/formats/batch'
import { callsFor } from '../../lib/formats/batchContent'
import { libraries } from '../../lib/safe/deployments'
import { batch, toTransaction } from '../../lib/safe/transactions'
import { reviewWith } from '../../lib/wallet/review/reviewWith'
import type { Sources } from '../../lib/wallet/review/sources'
import { confirmedState, withRisks } from './reviewProposal'
import { safeOfBatch } from './safeOfBatch'

/** Stands for a Safe that is not known. Nobody has its key, and it resembles no address that people use. */
const someSafe = getAddress(slice(keccak256(stringToHex('an unknown Safe')), 12))

const forSomeSafe = (sources: Sources): Sources => ({
  ...sources,
  names: { ...sources.names, [someSafe]: 'the Safe' },
  stateOf: async (safe) =>
    safe === someSafe ? { problem: 'The Safe is not known.' } : sources.stateOf(safe),
  checkRecipients: undefined,
})

/** As the extension would propose it: one transaction, at the nonce after the queue. */
export async function reviewBatch(
  sources: Sources,
  file: Batch,
  told: Address | undefined,
): Promise<{ safe: Address | null; review: Review }> {
  const { safe, risks } = await safeOfBatch(file, told, sources)
  const state = safe && (await confirmedState(sources, safe))
  const nonce = (safe ? sources.queueOf(safe, state) : []).reduce(
    (next, { transaction }) => (transaction.nonce < next ? next : transaction.nonce + 1n),
    state?.nonce ?? 0n,
  )
  const known = state?.libraries ?? libraries.map(({ address }) => address)
  const call = batch(callsFor(file, told, known), known)
  const review = await reviewWith(safe ? sources : forSomeSafe(sources), {
    methods: file.methods,
    safe: safe ?? someSafe,
    payload: { kind: 'transaction', transaction: toTransaction(call, nonce) },
  })
  return { safe: safe ?? null, review: withRisks(review, risks) }
}
