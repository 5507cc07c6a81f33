import { compareAddresses } from '../core/addresses'
import { invalid, messageOf } from '../core/errors'
import { asRecord, parseJson } from '../core/json'
import { unique } from '../core/lists'
import { hashesOf } from '../safe/hashes'
import { ethSignUnknown, isKnownTo, kindOf, recover } from '../safe/signatures'
import { addressBookLayout, isSafeWalletExport, readAddressBook, readSafeWalletExport } from './addressBook'
import { readBatch } from './batch'
import { withoutHeader } from './headerless'
import { isLink, readLink } from './link'
import { payoutLayout, readPayouts } from './payouts'
import { readProposal, type SharedProposal } from './proposal'
import { findHeader } from './table'
import { decodeText } from './text'

async function inspectProposal(proposal: SharedProposal): Promise<object> {
  const { chainId, safe, payload, signatures } = proposal
  const { domainHash, messageHash, hash } = hashesOf(proposal)
  const warnings: string[] = []
  const signers: `0x${string}`[] = []
  for (const [index, data] of signatures.entries()) {
    const { owner } = await recover(hash, data).catch((error) =>
      Promise.reject(invalid(`Signature ${index + 1}: ${messageOf(error)}`, error)),
    )
    if (['approval', 'contract'].includes(kindOf(data)))
      warnings.push(`Signature ${index + 1} only names ${owner}. Only the chain can confirm it.`)
    if (isKnownTo(proposal.safeVersion, data)) signers.push(owner)
    else warnings.push(`Signature ${index + 1} does not count. ${ethSignUnknown}`)
  }
  if (payload.kind === 'transaction' && payload.transaction.operation === 1)
    warnings.push(`It is a delegate call: the code at ${payload.transaction.to} runs as the Safe.`)
  if (payload.kind === 'transaction' && payload.transaction.gasPrice > 0n)
    warnings.push('It pays a gas refund from the Safe.')
  return {
    kind: 'proposal',
    chainId,
    safe,
    domainHash,
    messageHash,
    [payload.kind === 'message' ? 'safeMessageHash' : 'safeTxHash']: hash,
    signers: unique(signers).sort(compareAddresses),
    warnings,
  }
}

function inspectJson(json: unknown): Promise<object> | object {
  if ('format' in asRecord(json)) return inspectProposal(readProposal(json))
  if (isSafeWalletExport(json)) return { kind: 'address-book', ...readSafeWalletExport(json), warnings: [] }
  if (!('transactions' in asRecord(json)))
    throw invalid('This JSON is no proposal, batch or Safe{Wallet} export.')
  const { chainId, calls, warnings } = readBatch(json)
  return {
    kind: 'batch',
    chainId,
    calls: calls.map(({ to, value, data }) => ({ to, value, data })),
    warnings,
  }
}

/** Tells a file's kind from its content, and reads it as the screens do. */
export async function inspect(bytes: Uint8Array): Promise<object> {
  const text = decodeText(bytes)
  if (!text.trim()) throw invalid('The file is empty.')
  if (text.trimStart().startsWith('{')) return inspectJson(parseJson(text))
  if (findHeader(text, payoutLayout)) return { kind: 'payouts', ...readPayouts(text) }
  if (findHeader(text, addressBookLayout)) return { kind: 'address-book', ...readAddressBook(text) }
  if (isLink(text)) return inspectProposal(readLink(text))
  if (withoutHeader(text)) return { kind: 'payouts', ...readPayouts(text) }
  throw invalid(
    'This is no proposal or batch, and no line has the header of payouts (receiver, amount) or of an address book (address, name, chainId).',
  )
}
