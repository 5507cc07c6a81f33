import { failure, messageOf } from '../../core/errors'
import { isIntact, isPending, proposalIdOf } from '../../domain/proposals'
import { toProposal } from '../../formats/foreign/foreign'
import { readShared } from '../../formats/readShared'
import { hashesOf } from '../../safe/hashes'
import { ethSignUnknown, isKnownTo, type OwnerSignature, recover } from '../../safe/signatures'
import { chainsOf, type Engine } from '../engine'
import { carriedProofs } from '../proofs/carriedProofs'
import { keepProofs } from '../proofs/keepProofs'
import { addSafe } from '../safes/addSafe'
import { refreshSafe } from '../safes/refreshSafe'
import { assertNonceFree, findSafeOf } from './findSafeOf'
import { openLinked } from './openLinked'
import { collectParentSignatures } from './parentSafes'
import { acceptedOf, receiveProposal } from './receiveProposal'

/**
 * Opens a link or a file's text, Shards' own or another tool's, and merges its signatures with those held. Returns the
 * proposal's id, and what was left out. With `onlyIfClean`, nothing is stored when there is a warning, so that the user
 * can be asked first.
 */
export async function openShared(
  engine: Engine,
  input: { text: string; onlyIfClean?: boolean },
): Promise<{ id: string; warnings: string[] }> {
  const shared = readShared(input.text, chainsOf(engine))
  if ('pointer' in shared) return { id: await openLinked(engine, shared.pointer), warnings: [] }
  const { chainId, state } = await findSafeOf(engine, 'foreign' in shared ? shared.foreign : shared.proposal)
  const { version } = state
  const { signatures, context, ...signable } =
    'foreign' in shared ? toProposal(shared.foreign, { chainId, safeVersion: version }) : shared.proposal
  if (version !== signable.safeVersion)
    throw failure(
      'not-possible',
      `This proposal was made for Safe ${signable.safeVersion}, but the Safe is ${version}.`,
    )
  const { hash } = hashesOf(signable)
  // A reminder is often read late, and the proposal's page says what became of it.
  const held = await engine.store.proposals.find(proposalIdOf(chainId, hash))
  if (held && isIntact(held) && !isPending(held)) return { id: held.id, warnings: [] }
  assertNonceFree(signable.payload, state)

  const warnings: string[] = []
  const recovered: OwnerSignature[] = []
  const leaveOut = (index: number, why: string): number =>
    warnings.push(`Signature ${index + 1} was left out. ${why}`)
  for (const [index, data] of signatures.entries())
    await recover(hash, data).then(
      (signature) => (isKnownTo(version, data) ? recovered.push(signature) : leaveOut(index, ethSignUnknown)),
      (error) => leaveOut(index, messageOf(error)),
    )
  const accepted = await acceptedOf(engine, signable, state, recovered)
  for (const { owner } of recovered.filter((signature) => !accepted.includes(signature)))
    warnings.push(
      `A signature was left out: it is not an owner's valid signature of these fields (it gives ${owner}). They may have been changed.`,
    )
  const carried = await carriedProofs(engine, { ...signable, signatures, context })
  warnings.push(...carried.warnings)
  if (input.onlyIfClean && warnings.length > 0) return { id: proposalIdOf(chainId, hash), warnings }
  await refreshSafe(engine, (await addSafe(engine, { chainId, safe: signable.safe, isFromFile: true })).id)
  await keepProofs(engine, carried.proofs)
  const { id } = await receiveProposal(engine, signable, accepted, { ...context, from: 'file', warnings })
  await collectParentSignatures(engine)
  return { id, warnings }
}
