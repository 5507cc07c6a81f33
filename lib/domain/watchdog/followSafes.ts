// Keeps each Safe's checkpoint in step with the store, in the commit that changes it.
import { uniqueBy } from '../../core/lists'
import { questionForOwner } from '../../safe/contractOwners'
import { digestOf } from '../../safe/messages'
import { safeIdOf } from '../../safe/state'
import { isFinal, isPending, isTransaction, nonceOf, type Proposal, proposalIdOf } from '../proposals'
import type { AddedSafe } from '../safes'
import { isListed } from '../sharing'
import type { Edit } from '../tables'
import { isOpen } from './alarms'
import { type Checkpoint, controlIn, firstCheckpoint, isCheckDue, isOverdue, viewOf } from './checkpoints'

/** A Safe from before there was a watchdog starts from the state that was stored of it. */
function change(edit: Edit, safe: AddedSafe, fields: (known: Checkpoint) => Partial<Checkpoint>): void {
  const known = edit.checkpoints.get(safe.id) ?? firstCheckpoint(safe)
  edit.checkpoints.put({ ...known, ...fields(known) })
}

function followSafe(edit: Edit, safe: AddedSafe, previous: AddedSafe): void {
  // A quiet Safe's checkpoint is not written at each look. It catches up when there is something to check.
  change(edit, previous, (known) =>
    isCheckDue(known, safe) && !isCheckDue(known, previous) ? caughtUp(known, previous) : {},
  )
}

function caughtUp({ told, actsFrom }: Checkpoint, safe: AddedSafe): Partial<Checkpoint> {
  const view = viewOf(safe)
  return {
    told: { ...view, control: controlIn(view, told.control) },
    actsFrom: view.block > told.block ? view.block + 1n : actsFrom,
  }
}

function isAgreedHere({ activities }: Edit, proposal: Proposal, previous: Proposal | undefined): boolean {
  const account = activities.get(proposal.id)?.signer.account
  const hasSigned = (each: Proposal | undefined): boolean =>
    each?.signatures.some(({ owner }) => owner === account) === true
  const isHandedOver = proposal.status.step === 'sending' && previous?.status.step === 'open'
  return isHandedOver || (hasSigned(proposal) && !hasSigned(previous))
}

/** Whether `parent` is the approval or the signature that its Safe gives to `child`, as one of its owners. */
function agreesTo({ safe, payload }: Proposal, child: Proposal, { state }: AddedSafe): boolean {
  if (!state.owners.includes(safe)) return false
  return payload.kind === 'transaction'
    ? payload.transaction.data.includes(child.hash.slice(2))
    : digestOf(payload.message) === digestOf(questionForOwner(child, state.fallbackHandler).message)
}

function noteSignedHere(edit: Edit, signed: Proposal): void {
  for (const proposal of edit.proposals.all().filter(isTransaction).filter(isPending)) {
    const safe = proposal.chainId === signed.chainId && edit.safes.get(safeIdOf(proposal))
    if (!safe || (proposal.id !== signed.id && !agreesTo(signed, proposal, safe))) continue
    const mark = { hash: proposal.hash, nonce: nonceOf(proposal) }
    change(edit, safe, ({ signedHere }) => ({
      signedHere: uniqueBy([...signedHere, mark], ({ hash }) => hash),
    }))
  }
}

function followProposal(edit: Edit, proposal: Proposal, previous: Proposal | undefined): void {
  const safe = edit.safes.get(safeIdOf(proposal))
  if (!safe) return
  if (isAgreedHere(edit, proposal, previous)) noteSignedHere(edit, proposal)
  // What the user makes or opens is reviewed before their eyes, and what was queued before the Safe was added is no news.
  if (!previous && isListed(proposal.sharing) && isPending(proposal) && proposal.createdAt >= safe.addedAt)
    change(edit, safe, ({ unreviewed }) => ({ unreviewed: [...unreviewed, proposal.id] }))
}

/** A mark is kept until its nonce has been checked and its outcome is final, since a reorganisation may run it anew. */
function forgetSigned({ checkpoints, safes, proposals }: Edit, id: string): void {
  const [checkpoint, safe] = [checkpoints.get(id), safes.get(id)]
  if (!checkpoint || !safe) return
  const signedHere = checkpoint.signedHere.filter(({ hash, nonce }) => {
    const proposal = proposals.get(proposalIdOf(safe.chainId, hash))
    return nonce >= checkpoint.told.nonce || (proposal && !isFinal(proposal))
  })
  if (signedHere.length < checkpoint.signedHere.length) checkpoints.patch(id, { signedHere })
}

function endOutages({ alarms, safes, checkpoints }: Edit, now: number): void {
  for (const { id, safe: safeId, finding } of alarms.all().filter(isOpen)) {
    const safe = finding.kind === 'unchecked' && safes.get(safeId)
    if (safe && !isOverdue(safe, checkpoints.get(safeId), now)) alarms.patch(id, { status: 'over' })
  }
}

/** Runs at the end of every commit. */
export function followSafes(edit: Edit, now: number): void {
  const changes = edit.changes()
  for (const { table, row, previous } of changes) {
    if (table === 'safes' && row && previous) followSafe(edit, row, previous)
    if (table === 'proposals' && row) followProposal(edit, row, previous)
    if (table === 'proposals' && row && isFinal(row)) forgetSigned(edit, safeIdOf(row))
    if (table === 'checkpoints' && row) forgetSigned(edit, row.id)
  }
  if (changes.some(({ table }) => table === 'safes' || table === 'checkpoints')) endOutages(edit, now)
}
