import type { Address } from 'viem'
import { account, read, readAll } from '../../node/lens'
import { safeAbi } from '../../safe/abi'
import { type Engine, isRehearsal, nodeOf, realChains } from '../engine'
import type { AskInTime, Finding } from './askInTime'

/** Other chains' nodes are asked about this many, which is one request each. */
const mostChecked = 100

const unsure = (reason: string): string =>
  `${reason}, so a Safe that exists only on another network would be missed.`

/** For each recipient with no code here, the name of a network on which it is a Safe. */
export async function safesElsewhere(
  engine: Engine,
  { chainId, recipients }: { chainId: number; recipients: Address[] },
  inTime: AskInTime,
): Promise<Finding<Record<Address, string>>> {
  const others = isRehearsal(engine, chainId) ? [] : realChains(engine).filter(({ id }) => id !== chainId)
  if (others.length === 0 || recipients.length === 0) return { found: {}, gaps: [] }
  const here = await inTime(() => readAll(nodeOf(engine, chainId), recipients.map(account)))
  if (!here) return { found: {}, gaps: [unsure('The node did not answer')] }

  const empty = recipients.filter((_, index) => !here[index]?.codeHash)
  const asked = empty.slice(0, mostChecked)
  const questions = asked.map((address) => read(address, safeAbi, 'getThreshold'))
  const answers = await Promise.all(
    others.map(async ({ id, name }) => ({
      name,
      thresholds: await inTime(() => readAll(nodeOf(engine, id), questions)),
    })),
  )
  const silent = answers.filter(({ thresholds }) => !thresholds).map(({ name }) => name)
  return {
    found: Object.fromEntries(
      answers.flatMap(({ name, thresholds }) =>
        asked.filter((_, index) => thresholds?.[index]).map((address) => [address, name]),
      ),
    ),
    gaps: [
      ...(silent.length > 0 ? [unsure(`No node answered for ${silent.join(', ')}`)] : []),
      ...(asked.length < empty.length
        ? [unsure(`Only ${asked.length} of ${empty.length} recipients were looked up`)]
        : []),
    ],
  }
}
