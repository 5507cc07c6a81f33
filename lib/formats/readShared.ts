// Tells from its content in which form a proposal was passed on.
import type { Chain } from '../core/chains'
import { invalid } from '../core/errors'
import { asRecord, isMeantAsJson, parseJson } from '../core/json'
import type { ForeignProposal } from './foreign/foreign'
import { isTypedData, readSafeTypedData } from './foreign/safeTypedData'
import { isServiceJson, readServiceJson } from './foreign/serviceJson'
import { isWebLink, type Pointer, readWebLink } from './foreign/webLink'
import { acceptText } from './input'
import { isLink, readLink } from './link'
import { isProofLink } from './proofLink'
import { readProposal, type SharedProposal } from './proposal'

export type Shared = { proposal: SharedProposal } | { foreign: ForeignProposal } | { pointer: Pointer }

/** `chainIds` are those of the user's networks, which may be on no list. Nothing means that this is JSON of another kind. */
export function sharedInJson(json: unknown, chainIds: readonly number[]): Shared | undefined {
  if ('format' in asRecord(json)) return { proposal: readProposal(json) }
  if (isTypedData(json)) return { foreign: readSafeTypedData(json) }
  return isServiceJson(json) ? { foreign: readServiceJson(json, chainIds) } : undefined
}

/** A message that holds a proof and a proposal is read for the proposal. */
export const holdsOnlyProof = (text: string): boolean =>
  isProofLink(text) && !text.includes('web+shards:proposal')

export function sharedInLink(text: string, chains: readonly Chain[]): Shared | undefined {
  if (holdsOnlyProof(text))
    throw invalid(
      'This is a new owner\'s proof of their key, and no proposal. Add it under Settings, "Prove a key".',
    )
  if (isLink(text)) return { proposal: readLink(text) }
  return isWebLink(text) ? readWebLink(text, chains) : undefined
}

export function readShared(given: string, chains: readonly Chain[]): Shared {
  const text = acceptText(given)
  const chainIds = chains.map(({ id }) => id)
  const shared = isMeantAsJson(text) ? sharedInJson(parseJson(text), chainIds) : sharedInLink(text, chains)
  if (shared) return shared
  throw invalid(
    "This is no proposal. Shards opens its own links and files, a transaction's link from Safe{Wallet} or Eternal Safe, the Transaction Service's JSON and SafeTx typed data.",
  )
}
