// The links of Safe{Wallet} and of its forks, Eternal Safe among them. Anyone can host one, so the host counts for nothing
// and is never contacted.
import type { Hex } from 'viem'
import { sameAddress } from '../../core/addresses'
import type { Chain } from '../../core/chains'
import { failure, invalid } from '../../core/errors'
import { hash, parse } from '../../core/schemas'
import { hashesOf, type Payload, type Signable } from '../../safe/hashes'
import type { SafeRef } from '../../safe/state'
import { readPrefixed } from '../safeLocator'
import { readEternalSafe } from './eternalSafe'
import type { ForeignProposal } from './foreign'

/** A Safe{Wallet} link holds no proposal, only the hash under which a server has it. */
export type Pointer = SafeRef & { kind: Payload['kind']; hash: Hex }

export function assertPointsTo({ safe, kind, hash: wanted }: Pointer, signable: Signable): void {
  if (signable.safe !== safe || hashesOf(signable).hash !== wanted)
    throw failure(
      'bad-reply',
      `The server gave a ${kind} whose fields do not give the link's hash for this Safe.`,
    )
}

/** The query of the first link that names a Safe. It ends where a sentence or a chat's markup goes on. */
function queryIn(text: string): URLSearchParams | undefined {
  for (const [link] of text.matchAll(/\?[\w%:=&+/.;-]+/g)) {
    if (!link.includes('safe=')) continue
    const query = new URLSearchParams(link.replaceAll('&amp;', '&').replace(/[.:;]$/, ''))
    if (query.has('safe')) return query
  }
  return undefined
}

export const isWebLink = (text: string): boolean => queryIn(text) !== undefined

function hashInId(id: string, { safe }: SafeRef): Hex {
  const [kind, account, safeTxHash] = id.split('_', 3)
  if (account === undefined) return parse(hash, id, "This link's id")
  if (kind !== 'multisig')
    throw invalid(
      'This link leads to something that has already happened, and not to a proposal for the owners.',
    )
  if (!sameAddress(account, safe))
    throw invalid('This link names two different Safes, or is cut off. Copy it again.')
  const read = hash.safeParse(safeTxHash).data
  if (!read) throw invalid('This link is cut off or was changed on the way. Copy it again.')
  return read
}

export function readWebLink(
  text: string,
  chains: readonly Chain[],
): { foreign: ForeignProposal } | { pointer: Pointer } {
  const { safe = '', tx, id, messageHash } = Object.fromEntries(queryIn(text) ?? [])
  const { address, chainId } = readPrefixed(safe, chains)
  if (!chainId) throw invalid('This link names no network: its Safe has no prefix such as "eth:".')
  const ref = { chainId, safe: address }
  if (tx) return { foreign: readEternalSafe(ref, tx) }
  if (id) return { pointer: { ...ref, kind: 'transaction', hash: hashInId(id, ref) } }
  if (messageHash)
    return { pointer: { ...ref, kind: 'message', hash: parse(hash, messageHash, "This link's messageHash") } }
  throw invalid(
    'This link leads to a Safe, and not to one of its proposals. Open the proposal, and copy its own link.',
  )
}
