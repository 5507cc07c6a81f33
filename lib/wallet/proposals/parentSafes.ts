// A Safe that owns a Safe signs through its own owners.
import { encodeFunctionData } from 'viem'
import { invalid } from '../../core/errors'
import { confirmSignatures } from '../../node/ownerSignatures'
import { countedSignatures, isConfirmed, isPending, proposalIdOf } from '../../protocol/proposals'
import { safeAbi } from '../../safe/abi'
import { typedDataOf } from '../../safe/hashes'
import { fromContract, pack } from '../../safe/signatures'
import { safeIdOf } from '../../safe/state'
import { call } from '../../safe/transactions'
import { typedDataHashes } from '../../safe/typedData'
import { isAtLeast } from '../../safe/versions'
import { requestOwn } from '../requests/askUser'
import { nodeOf, proposalOf, safeOf, type Wallet } from '../wallet'
import { addSignatures } from './addSignatures'

/** Opens the parent's own request: a message to sign, or an `approveHash` transaction. Returns its id. */
export function askParent(
  wallet: Wallet,
  { id, parent, how }: { id: string; parent: string; how: 'sign' | 'approve' },
): Promise<string> {
  const child = proposalOf(wallet, id)
  if (how === 'approve')
    return requestOwn(wallet, {
      kind: 'transaction',
      safe: parent,
      reply: 'id',
      calls: [
        call(
          child.safe,
          encodeFunctionData({ abi: safeAbi, functionName: 'approveHash', args: [child.hash] }),
        ),
      ],
    })
  const { state } = safeOf(wallet, parent)
  const wantsHash = isAtLeast(child.safeVersion, '1.5.0')
  if (
    !state.fallbackHandler ||
    !isAtLeast(state.version, '1.3.0') ||
    (!wantsHash && isAtLeast(state.version, '1.5.0'))
  )
    throw invalid(
      `This Safe ${state.version} cannot give a signature that a Safe ${child.safeVersion} accepts. Approve on the chain instead.`,
    )
  return requestOwn(wallet, {
    kind: 'message',
    safe: parent,
    reply: 'id',
    message: { kind: wantsHash ? 'typed' : 'preimage', typedData: typedDataOf(child) },
  })
}

/** Turns each parent's confirmed message into its signature on the child's proposal. */
export async function collectParentSignatures(wallet: Wallet): Promise<void> {
  const { proposals, safes } = wallet.store
  for (const proposal of proposals.all()) {
    const { payload, safe: owner } = proposal
    const state = safes.get(safeIdOf(proposal))?.state
    if (
      payload.kind !== 'message' ||
      !('typedData' in payload.message) ||
      !payload.message.typedData.primaryType.startsWith('Safe') ||
      !state ||
      !isConfirmed(proposal, state)
    )
      continue
    const child = proposals.get(
      proposalIdOf(proposal.chainId, typedDataHashes(payload.message.typedData).hash),
    )
    if (
      !child ||
      !isPending(child) ||
      child.signatures.some((each) => each.owner === owner) ||
      !safes.get(safeIdOf(child))?.state.owners.includes(owner)
    )
      continue
    const signature = { ...fromContract(owner, pack(countedSignatures(proposal, state))), shared: false }
    await addSignatures(
      wallet,
      child.id,
      await confirmSignatures(nodeOf(wallet, child.chainId), child, [signature]),
    )
  }
}
