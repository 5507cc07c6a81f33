import type { Hex } from 'viem'
import { readEntries } from '../../backends/local/readEntries'
import type { LedgerEntry } from '../../domain/books/ledger'
import type { AddedSafe } from '../../domain/safes'
import type { Step } from '../../domain/watchdog/explain'
import type { MinedLog } from '../../node/chain'
import { scanLogs } from '../../node/scanLogs'
import { controlTopics } from '../../safe/controlLogs'
import { executionTopics, safeTopics } from '../../safe/events'
import { readerOf } from '../backends/backendsOf'
import { type Engine, nodeOf } from '../engine'

const topics = [...controlTopics, ...Object.values(executionTopics), safeTopics.moduleSuccess]

/** The chain transactions of a range of blocks in which the Safe acted, oldest first. */
export async function readSteps(
  engine: Engine,
  { chainId, safe }: AddedSafe,
  from: bigint,
  to: bigint,
): Promise<Step[]> {
  const found: MinedLog[][] = []
  for await (const { logs } of scanLogs(
    nodeOf(engine, chainId),
    [{ address: safe, topics: [topics] }],
    from,
    to,
  ))
    found.push(logs)
  const steps = new Map<Hex, Step>()
  for (const log of found.flat().reverse()) {
    const step = steps.get(log.transactionHash) ?? {
      hash: log.transactionHash,
      block: log.blockNumber,
      logs: [],
    }
    steps.set(step.hash, step)
    step.logs.push(log)
  }
  return [...steps.values()]
}

/** What the owners and the modules did in each step. One whose receipt the node lacks is absent. */
export async function readActs(
  engine: Engine,
  safe: AddedSafe,
  steps: readonly Step[],
): Promise<Map<Hex, LedgerEntry[]>> {
  if (steps.length === 0) return new Map()
  const leads = steps.map(({ hash }) => ({ txHash: hash }))
  const readings = await readEntries(readerOf(engine, safe.chainId), safe, leads)
  const isAct = ({ cause }: LedgerEntry): boolean => cause === 'owners' || cause === 'module'
  return new Map(Array.from(readings, ([hash, entries]) => [hash, entries.filter(isAct)]))
}
