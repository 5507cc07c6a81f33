// What `inspect` reports of a proposal, whichever tool wrote it.
import type { Address } from 'viem'
import { compareAddresses } from '../core/addresses'
import { invalid, messageOf } from '../core/errors'
import { unique } from '../core/lists'
import { hashesOf } from '../safe/hashes'
import { ethSignUnknown, isKnownTo, kindOf, recover } from '../safe/signatures'
import { examineNewOwners } from './examineProofs'
import { type ForeignProposal, toProposal } from './foreign/foreign'
import type { SharedProposal } from './proposal'
import type { Shared } from './readShared'
import type { Surroundings } from './surroundings'

export type ExaminedProposal = { report: Record<string, unknown>; proposal: SharedProposal }

async function examineProposal(
  proposal: SharedProposal,
  around: Surroundings,
  said: { warnings: string[]; signers: Address[] } = { warnings: [], signers: [] },
): Promise<ExaminedProposal> {
  const { chainId, safe, payload, signatures } = proposal
  const { domainHash, messageHash, hash } = hashesOf(proposal)
  const warnings = [...said.warnings]
  const signers: Address[] = []
  for (const [index, data] of signatures.entries()) {
    const { owner } = await recover(hash, data).catch((error) =>
      Promise.reject(invalid(`Signature ${index + 1}: ${messageOf(error)}`, error)),
    )
    const claimed = said.signers[index] ?? owner
    if (['approval', 'contract'].includes(kindOf(data)))
      warnings.push(`Signature ${index + 1} only names ${owner}. Only the chain can confirm it.`)
    if (claimed !== owner)
      warnings.push(
        `Signature ${index + 1} does not count. It is said to be from ${claimed}, who did not sign these fields.`,
      )
    else if (isKnownTo(proposal.safeVersion, data)) signers.push(owner)
    else warnings.push(`Signature ${index + 1} does not count. ${ethSignUnknown}`)
  }
  if (payload.kind === 'transaction' && payload.transaction.operation === 1)
    warnings.push(`It is a delegate call: the code at ${payload.transaction.to} runs as the Safe.`)
  if (payload.kind === 'transaction' && payload.transaction.gasPrice > 0n)
    warnings.push('It pays a gas refund from the Safe.')
  const { newOwners, warnings: unproved } = await examineNewOwners(proposal, around)
  const report = {
    kind: 'proposal',
    chainId,
    safe,
    domainHash,
    messageHash,
    [payload.kind === 'message' ? 'safeMessageHash' : 'safeTxHash']: hash,
    signers: unique(signers).sort(compareAddresses),
    ...(newOwners.length > 0 && { newOwners }),
    warnings: [...warnings, ...unproved],
  }
  return { report, proposal }
}

async function examineForeign(foreign: ForeignProposal, around: Surroundings): Promise<ExaminedProposal> {
  const node = await around.connect?.()
  const { source, safe, hashesChain, signatures, chainId = node?.chainId } = foreign
  if (!chainId)
    throw invalid(
      `${source} is for a Safe older than 1.3.0, and so names no network. Give a node of its network with --node.`,
    )
  // Every version from 1.3.0 on hashes alike, and so does every earlier one.
  const safeVersion =
    (await node?.versionOf({ chainId, safe })) ?? (hashesChain === false ? '1.1.1' : '1.3.0')
  const guess = `${source} does not name the Safe's version. These hashes hold for 1.3.0 and later, and --node checks that.`
  return examineProposal(toProposal(foreign, { chainId, safeVersion }), around, {
    warnings: node || hashesChain !== undefined ? [] : [guess],
    signers: signatures.map(({ signer }) => signer),
  })
}

export async function examineShared(shared: Shared, around: Surroundings): Promise<ExaminedProposal> {
  if ('proposal' in shared) return examineProposal(shared.proposal, around)
  if ('foreign' in shared) return examineForeign(shared.foreign, around)
  if (around.follow) return examineForeign(await around.follow(shared.pointer), around)
  throw invalid(
    `This Safe{Wallet} link holds only the hash ${shared.pointer.hash}. The proposal itself is on a server.`,
  )
}
