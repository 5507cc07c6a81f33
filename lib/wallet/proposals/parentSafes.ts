// A Safe that owns a Safe signs through its own owners.

import { encodeFunctionData } from 'viem'
import { failure } from '../../core/errors'
import { parentProposalsOf } from '../../domain/parents'
import {
  countedSignatures,
  isConfirmed,
  isIntact,
  isPending,
  isTransaction,
  missingOwners,
  nonceOf,
  type Proposal,
  proposalIdOf,
} from '../../domain/proposals'
import type { Ask } from '../../domain/requests'
import { type AddedSafe, domainOf } from '../../domain/safes'
import type { Edit } from '../../domain/tables'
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

type ParentInput = { id: string; parent: string; how: 'sign' | 'approve' }

/** A second approval would cost the parent a nonce and its owners' signatures, and add nothing. `own` is no second one. */
export function assertParentIdle(
  { proposals, safes }: Pick<Edit, 'proposals' | 'safes'> | Engine['store'],
  childId: string,
  parentId: string,
  own?: string,
): void {
  const [child, parent] = [proposals.get(childId), safes.get(parentId)]
  const state = child && safes.get(safeIdOf(child))?.state
  if (!child || !parent || !state || !isIntact(child)) return
  if (countedSignatures(child, state).some(({ owner }) => owner === parent.safe))
    throw failure('not-possible', `${parent.name} has signed this already.`)
  const first = parentProposalsOf(proposals.all(), child, state).find(
    ({ id, safe }) => safe === parent.safe && id !== own,
  )
  if (!first) return
  const what = isTransaction(first) ? `an approval of this, at nonce ${nonceOf(first)}` : 'a message for this'
  throw failure('not-possible', `${parent.name} already has ${what}. Sign that one instead.`)
}

function askFor(engine: Engine, { id, parent, how }: ParentInput): Ask {
  const child = proposalOf(engine, id)
  // Another's note would come back as "written in this browser".
  const note = child.context.notes?.findLast(({ source }) => source === 'self')?.text
  const common = { safe: parent, reply: 'id', child: id, note } as const
  if (how === 'approve') {
    const data = encodeFunctionData({ abi: safeAbi, functionName: 'approveHash', args: [child.hash] })
    return { ...common, kind: 'transaction', calls: [call(child.safe, data)] }
  }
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
  return { ...common, kind: 'message', message }
}

/** Opens the parent's own request, a message to sign or an `approveHash` transaction, or finds it open. Returns its id. */
export const askParent = (engine: Engine, input: ParentInput): Promise<string> =>
  engine.locks.drafting(input.parent, async () => {
    const wanted = askFor(engine, input)
    assertParentIdle(engine.store, input.id, input.parent)
    const open = engine.store.requests
      .all()
      .find(
        ({ ask, state }) =>
          state.step === 'review' &&
          ask.kind === wanted.kind &&
          'child' in ask &&
          ask.child === input.id &&
          ask.safe === input.parent,
      )
    return open?.id ?? requestOwn(engine, wanted)
  })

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
