import { failure, invalid, messageOf } from '../../core/errors'
import { parseJson } from '../../core/json'
import { proposalIdOf } from '../../domain/proposals'
import { isLink, readLink } from '../../formats/link'
import { readProposal } from '../../formats/proposal'
import { unfenced } from '../../formats/text'
import { hashesOf } from '../../safe/hashes'
import { ethSignUnknown, isKnownTo, type OwnerSignature, recover } from '../../safe/signatures'
import { chainsOf, type Engine } from '../engine'
import { addSafe } from '../safes/addSafe'
import { lookForSafe } from '../safes/findSafes'
import { refreshSafe } from '../safes/refreshSafe'
import { collectParentSignatures } from './parentSafes'
import { acceptedOf, receiveProposal } from './receiveProposal'

/**
 * Opens a link or a file's text, and merges its signatures with those held. Returns the proposal's id, and what was left
 * out. With `onlyIfClean`, nothing is stored when there is a warning, so that the user can be asked first.
 */
export async function openShared(
  engine: Engine,
  input: { text: string; onlyIfClean?: boolean },
): Promise<{ id: string; warnings: string[] }> {
  const text = unfenced(input.text)
  const { signatures, context, ...signable } =
    text.trimStart().startsWith('{') || !isLink(text) ? readProposal(parseJson(text)) : readLink(text)
  const { chainId, safeVersion, payload } = signable
  if (!chainsOf(engine).some(({ id }) => id === chainId))
    throw failure(
      'not-possible',
      `This proposal is for chain ${chainId}. Add that network in the options first.`,
    )
  const sighting = await lookForSafe(engine, signable)
  if (sighting.found !== 'safe') throw invalid(sighting.reason)
  const { version, nonce } = sighting.state
  if (version !== safeVersion)
    throw failure(
      'not-possible',
      `This proposal was made for Safe ${safeVersion}, but the Safe is ${version}.`,
    )
  if (payload.kind === 'transaction' && payload.transaction.nonce < nonce)
    throw failure(
      'not-possible',
      `Its nonce, ${payload.transaction.nonce}, has been used: it was executed or replaced.`,
    )

  const { hash } = hashesOf(signable)
  const warnings: string[] = []
  const recovered: OwnerSignature[] = []
  const leaveOut = (index: number, why: string): number =>
    warnings.push(`Signature ${index + 1} was left out. ${why}`)
  for (const [index, data] of signatures.entries())
    await recover(hash, data).then(
      (signature) => (isKnownTo(version, data) ? recovered.push(signature) : leaveOut(index, ethSignUnknown)),
      (error) => leaveOut(index, messageOf(error)),
    )
  const accepted = await acceptedOf(engine, signable, sighting.state, recovered)
  for (const { owner } of recovered.filter((signature) => !accepted.includes(signature)))
    warnings.push(
      `A signature was left out: it is not an owner's valid signature of these fields (it gives ${owner}). They may have been changed.`,
    )
  if (input.onlyIfClean && warnings.length > 0) return { id: proposalIdOf(chainId, hash), warnings }
  await refreshSafe(engine, (await addSafe(engine, { chainId, safe: signable.safe, isFromFile: true })).id)
  const { id } = await receiveProposal(engine, signable, accepted, { ...context, from: 'file', warnings })
  await collectParentSignatures(engine)
  return { id, warnings }
}
