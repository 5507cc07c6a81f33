// The ledger a page at a time, for History.
import { readLocalLedger } from '../../backends/local/ledger'
import { type Readings, readEntries } from '../../backends/local/readEntries'
import { messageOf } from '../../core/errors'
import { groupOfProposals } from '../../domain/archive'
import type { Page, Sourced } from '../../domain/backend'
import type { LedgerEntry } from '../../domain/books/ledger'
import { executedEntries } from '../../domain/history'
import { readerOf } from '../backends/backendsOf'
import { carryOn } from '../diagnostics/log'
import { type Engine, safeOf } from '../engine'
import { annotate } from './annotate'
import { confirmEntries, leadsIn } from './confirmEntries'

/** No server gives more to a page. */
const mostConfirmed = 100
const mostOwnRecalled = 10

export function readNodeLedger(
  engine: Engine,
  input: { safe: string; floor?: bigint },
): Promise<Page<LedgerEntry>> {
  const safe = safeOf(engine, input.safe)
  return engine.locks.historyScan(safe.id, () => readLocalLedger(readerOf(engine, safe.chainId), safe, input))
}

/** Puts the node's receipts in place of what a server said of them, as far as the node answers. */
export async function confirmPage(
  engine: Engine,
  input: { safe: string },
  { data, source }: Sourced<Page<LedgerEntry>>,
): Promise<Page<LedgerEntry>> {
  const safe = safeOf(engine, input.safe)
  if (source === 'local') return { ...data, items: await annotate(engine, safe, data.items) }
  const readings: Readings = new Map()
  const leads = leadsIn(data.items).slice(0, mostConfirmed)
  const nodeProblem = await readEntries(readerOf(engine, safe.chainId), safe, leads, readings).then(
    () => undefined,
    async (error: unknown) => {
      await carryOn(engine, 'Reading receipts', 'node-unreachable', 'rate-limited')(error)
      return messageOf(error)
    },
  )
  return {
    ...data,
    nodeProblem,
    items: await annotate(engine, safe, confirmEntries(safe, data.items, readings)),
  }
}

/** What a server may not have indexed yet: all that the node shows from block `floor` on, and our own last executions. */
export async function readRecentLedger(
  engine: Engine,
  input: { safe: string; floor: bigint },
): Promise<LedgerEntry[]> {
  const safe = safeOf(engine, input.safe)
  const selection = { group: groupOfProposals(safe.id, 'transaction'), limit: mostOwnRecalled }
  const own = executedEntries(await engine.store.proposals.list(selection))
  const { items } = await readNodeLedger(engine, input)
  const leads = own.flatMap(({ txHash, nonce }) =>
    txHash && !items.some((entry) => entry.txHash === txHash) ? [{ txHash, nonce }] : [],
  )
  const older = await readEntries(readerOf(engine, safe.chainId), safe, leads)
  return annotate(engine, safe, [...items, ...[...older.values()].flat()])
}
