import type { Address } from 'viem'
import type { LedgerEntry, Movement } from '../../domain/books/ledger'
import type { Memo } from '../../domain/context'
import { mainNote } from '../../domain/notes'
import { proposalIdOf } from '../../domain/proposals'
import type { AddedSafe } from '../../domain/safes'
import { wellKnownOn } from '../../domain/wellKnown'
import { tokensOf } from '../backends/backendsOf'
import type { Engine } from '../engine'
import { copiedIdOf } from '../engine'

/** Two like payments take their memos in order. */
function withMemos(safe: Address, movements: Movement[], memos: readonly Memo[]): Movement[] {
  const left = [...memos]
  return movements.map((movement) => {
    const index = left.findIndex(
      ({ to, token, id, amount }) =>
        movement.from === safe &&
        movement.to === to &&
        movement.token === token &&
        movement.id === id &&
        movement.amount === amount,
    )
    return index < 0 ? movement : { ...movement, memo: left.splice(index, 1)[0]?.text }
  })
}

/** Adds what this browser knows and the chain does not: notes, memos, and which tokens are real. A server's word on one counts for all. */
export function annotate(
  engine: Engine,
  safe: AddedSafe,
  entries: readonly LedgerEntry[],
  alsoListed: readonly Address[] = [],
): Promise<LedgerEntry[]> {
  const { chainId } = safe
  const famous = wellKnownOn(copiedIdOf(engine, chainId))
  const listed = new Set([
    ...tokensOf(engine, chainId),
    ...alsoListed,
    ...entries.flatMap(({ movements }) =>
      movements.flatMap(({ token, isListed }) => (isListed && token) || []),
    ),
  ])
  return Promise.all(
    entries.map(async (entry) => {
      const { safeTxHash } = entry
      const proposal = safeTxHash && (await engine.store.proposals.find(proposalIdOf(chainId, safeTxHash)))
      const movements = entry.movements.map((movement) => {
        const { token } = movement
        return token
          ? { ...movement, isListed: listed.has(token) || famous[token]?.token !== undefined }
          : movement
      })
      const note = (proposal && mainNote(proposal.context)) ?? entry.note
      return { ...entry, note, movements: withMemos(safe.safe, movements, proposal?.context.memos ?? []) }
    }),
  )
}
