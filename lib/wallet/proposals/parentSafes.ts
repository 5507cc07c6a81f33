// A Safe that owns a Safe signs through its own owners.
import { encodeFunctionData } from 'viem'
import { failure } from '../../core/errors'
import {
  countedSignatures,
  isConfirmed,
  isPending,
  missingOwners,
  type Proposal,
  proposalIdOf,
} from '../../domain/proposals'
import { type AddedSafe, domainOf } from '../../domain/safes'
import { confirmSignatures } from '../../node/ownerSignatures'
import { safeAbi } from '../../safe/abi'
import { hasValidator, questionForOwner, validatorVersion } from '../../safe/contractOwners'
import { hashesOf } from '../../safe/hashes'
import { fromContract, pack } from '../../safe/signatures'
import { type SafeState, safeIdOf } from '../../safe/state'
import { call } from '../../safe/transactions'
import { type Engine, nodeOf, proposalOf, safeOf } from '../engine'
import { requestOwn } from '../requests/askUser'
import { addSignatures } from './addSignatures'

/** Opens the parent's own request: a message to sign, or an `approveHash` transaction. Returns its id. */
export function askParent(
  engine: Engine,
  { id, parent, how }: { id: string; parent: string; how: 'sign' | 'approve' },
): Promise<string> {
  const child = proposalOf(engine, id)
  if (how === 'approve')
    return requestOwn(engine, {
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
  const { state } = safeOf(engine, parent)
  const { fallbackHandler } = safeOf(engine, child).state
  const { form, message } = questionForOwner(child, fallbackHandler)
  // Safe 1.4.1 insists on the preimage of its own hash, which 1.3.0's handler does not give it.
  const isBarred =
    child.payload.kind === 'message' &&
    child.safeVersion === '1.4.1' &&
    validatorVersion(child.safeVersion, fallbackHandler) === '1.3.0'
  if (isBarred || hasValidator(state, form) === false)
    throw failure(
      'not-possible',
      `This Safe ${state.version} cannot give a signature that a Safe ${child.safeVersion} accepts. Approve on the chain instead.`,
    )
  return requestOwn(engine, { kind: 'message', safe: parent, reply: 'id', message })
}

async function collectFrom(
  engine: Engine,
  parent: AddedSafe,
  child: Proposal,
  { fallbackHandler }: SafeState,
): Promise<void> {
  const { message } = questionForOwner(child, fallbackHandler)
  const { hash } = hashesOf({ ...domainOf(parent), payload: { kind: 'message', message } })
  const own = await engine.store.proposals.find(proposalIdOf(parent.chainId, hash))
  if (!own || !isConfirmed(own, parent.state)) return
  const signature = {
    ...fromContract(parent.safe, pack(countedSignatures(own, parent.state))),
    shared: false,
  }
  await addSignatures(
    engine,
    child.id,
    await confirmSignatures(nodeOf(engine, child.chainId), child, [signature], fallbackHandler),
  )
}

/** Turns each parent's confirmed message into its signature on the child's proposal. */
export async function collectParentSignatures(engine: Engine): Promise<void> {
  const { proposals, safes } = engine.store
  for (const child of proposals.all().filter(isPending)) {
    const state = safes.get(safeIdOf(child))?.state
    if (!state) continue
    for (const owner of missingOwners(child, state)) {
      const parent = safes.get(safeIdOf({ chainId: child.chainId, safe: owner }))
      if (parent) await collectFrom(engine, parent, child, state)
    }
  }
}
