import { compareAddresses } from '../core/addresses'
import { invalid, messageOf } from '../core/errors'
import { asRecord, parseJson } from '../core/json'
import { unique } from '../core/lists'
import { quote } from '../core/text'
import { hashesOf } from '../safe/hashes'
import { ethSignUnknown, isKnownTo, kindOf, recover } from '../safe/signatures'
import { addressBookLayout, isSafeWalletExport, readAddressBook, readSafeWalletExport } from './addressBook'
import { type Batch, readBatch } from './batch'
import { withoutHeader } from './headerless'
import { isLink, readLink } from './link'
import { holdsPayouts, payoutLayout, readPayouts } from './payouts'
import { readProposal, type SharedProposal } from './proposal'
import { findHeader } from './table'
import { decodeText, isArchive } from './text'
import { readWorksheets, warningsOfOthers } from './worksheets'

/** `report` is what `inspect` prints. A file that can be reviewed comes with its content. */
export type Examined = { report: Record<string, unknown>; proposal?: SharedProposal; batch?: Batch }

async function examineProposal(proposal: SharedProposal): Promise<Examined> {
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
  const report = {
    kind: 'proposal',
    chainId,
    safe,
    domainHash,
    messageHash,
    [payload.kind === 'message' ? 'safeMessageHash' : 'safeTxHash']: hash,
    signers: unique(signers).sort(compareAddresses),
    warnings,
  }
  return { report, proposal }
}

function examineJson(json: unknown): Promise<Examined> | Examined {
  if ('format' in asRecord(json)) return examineProposal(readProposal(json))
  if (isSafeWalletExport(json))
    return { report: { kind: 'address-book', ...readSafeWalletExport(json), warnings: [] } }
  if (!('transactions' in asRecord(json)))
    throw invalid('This JSON is no proposal, batch or Safe{Wallet} export.')
  const batch = readBatch(json)
  const { chainId, warnings } = batch
  const calls = batch.calls.map(({ to, value, data }) => ({ to, value, data }))
  return { report: { kind: 'batch', chainId, calls, warnings }, batch }
}

async function examineWorkbook(bytes: Uint8Array): Promise<Examined> {
  const all = await readWorksheets(bytes)
  const sheets = all.filter((each) => holdsPayouts(each) || findHeader(each.text, addressBookLayout))
  const [sheet, other] = sheets
  if (!sheet)
    throw invalid(
      'No sheet of this workbook has the header of payouts (receiver, amount) or of an address book (address, name, chainId).',
    )
  if (other)
    throw invalid(
      `This workbook has several lists: ${sheets.map(({ name = '' }) => quote(name)).join(', ')}. Save the one that you mean as a file of its own.`,
    )
  const { warnings, ...content } =
    !findHeader(sheet.text, payoutLayout) && findHeader(sheet.text, addressBookLayout)
      ? { kind: 'address-book', ...readAddressBook(sheet.text) }
      : { kind: 'payouts', ...readPayouts(sheet) }
  return { report: { ...content, warnings: [...warnings, ...warningsOfOthers(sheet, all)] } }
}

/** Tells a file's kind from its content, and reads it as the screens do. */
export async function examine(bytes: Uint8Array): Promise<Examined> {
  if (isArchive(bytes)) return examineWorkbook(bytes)
  const text = decodeText(bytes)
  if (!text.trim()) throw invalid('The file is empty.')
  if (text.trimStart().startsWith('{')) return examineJson(parseJson(text))
  if (findHeader(text, payoutLayout)) return { report: { kind: 'payouts', ...readPayouts(text) } }
  if (findHeader(text, addressBookLayout))
    return { report: { kind: 'address-book', ...readAddressBook(text) } }
  if (isLink(text)) return examineProposal(readLink(text))
  if (withoutHeader(text)) return { report: { kind: 'payouts', ...readPayouts(text) } }
  throw invalid(
    'This is no proposal or batch, and no line has the header of payouts (receiver, amount) or of an address book (address, name, chainId).',
  )
}

/** What a file holds, as plain data. */
export const inspect = async (bytes: Uint8Array): Promise<object> => (await examine(bytes)).report
