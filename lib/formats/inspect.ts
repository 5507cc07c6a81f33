import { builtInChains } from '../core/chains'
import { invalid } from '../core/errors'
import { asRecord, isMeantAsJson, parseJson } from '../core/json'
import { quote } from '../core/text'
import { addressBookLayout, isSafeWalletExport, readAddressBook, readSafeWalletExport } from './addressBook'
import { type Batch, readBatch } from './batch'
import { examineProof } from './examineProofs'
import { examineShared } from './examineShared'
import { isServiceJson } from './foreign/serviceJson'
import { isFoundryRun } from './foundry'
import { withoutHeader } from './headerless'
import { isArchive } from './input'
import { holdsPayouts, payoutLayout, readPayouts } from './payouts'
import { readProofLink } from './proofLink'
import type { SharedProposal } from './proposal'
import { holdsOnlyProof, sharedInJson, sharedInLink } from './readShared'
import type { Surroundings } from './surroundings'
import { findHeader } from './table'
import { isTeamFile, readTeamFile, type TeamFile } from './teamFile'
import { assertUnaltered } from './teamSignature'
import { decodeText } from './text'
import { readWorksheets, warningsOfOthers } from './worksheets'

/** `report` is what `inspect` prints. A file that can be reviewed comes with its content. */
export type Examined = { report: Record<string, unknown>; proposal?: SharedProposal; batch?: Batch }

async function examineTeamFile(file: TeamFile): Promise<Examined> {
  await assertUnaltered(file)
  const { team, signer, digest: fingerprint } = file
  const warnings = [
    `Only the chain can confirm that ${signer} signed this as an owner. An import checks that.`,
  ]
  const { names: entries, ...others } = team
  const safes = team.safes.map(({ control, ...safe }) => ({ ...safe, ...control }))
  return { report: { kind: 'team', signer, fingerprint, ...others, safes, entries, warnings } }
}

async function examineJson(json: unknown, around: Surroundings): Promise<Examined> {
  if (isTeamFile(json)) return examineTeamFile(readTeamFile(json))
  // The service's JSON tells its chain only through its hash, and the node's may be on no list.
  const node = isServiceJson(json) ? await around.connect?.() : undefined
  const shared = sharedInJson(json, node ? [node.chainId] : [])
  if (shared) return examineShared(shared, around)
  if (isSafeWalletExport(json))
    return { report: { kind: 'address-book', ...readSafeWalletExport(json), warnings: [] } }
  if (!('transactions' in asRecord(json)) && !isFoundryRun(json))
    throw invalid('This JSON is no proposal, batch or Safe{Wallet} export.')
  const batch = readBatch(json)
  const { chainId, warnings } = batch
  const calls = batch.calls.map(({ operation, ...call }) => (operation === 1 ? { ...call, operation } : call))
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
export async function examine(bytes: Uint8Array, around: Surroundings = {}): Promise<Examined> {
  if (isArchive(bytes)) return examineWorkbook(bytes)
  const text = decodeText(bytes)
  if (!text.trim()) throw invalid('The file is empty.')
  if (isMeantAsJson(text)) return examineJson(parseJson(text), around)
  if (findHeader(text, payoutLayout)) return { report: { kind: 'payouts', ...readPayouts(text) } }
  if (findHeader(text, addressBookLayout))
    return { report: { kind: 'address-book', ...readAddressBook(text) } }
  if (holdsOnlyProof(text)) return { report: await examineProof(readProofLink(text), around) }
  const shared = sharedInLink(text, builtInChains)
  if (shared) return examineShared(shared, around)
  if (withoutHeader(text)) return { report: { kind: 'payouts', ...readPayouts(text) } }
  throw invalid(
    'This is no proposal or batch, and no line has the header of payouts (receiver, amount) or of an address book (address, name, chainId).',
  )
}

/** What a file holds, as plain data. */
export const inspect = async (bytes: Uint8Array): Promise<object> => (await examine(bytes)).report
