// Reads the Allowance module. An answer that is missing is an error: a limit that is left out can still be spent.
import { type Address, zeroAddress } from 'viem'
import { failure } from '../core/errors'
import { isDefined, unique } from '../core/lists'
import { isPublishedCode, type ModuleDeployment } from '../safe/allowanceModules'
import { allowanceModuleAbi as abi, type Limit, type LimitRef } from '../safe/spendingLimits'
import { getCode } from './chain'
import { mapRead, type Read, read, readAll } from './lens'
import type { Node } from './node'

const spendersPerPage = 100
const mostSpenders = 1000

export type ModuleCode = 'published' | 'other' | 'none'

export async function readModuleCode(node: Node, module: ModuleDeployment): Promise<ModuleCode> {
  const code = await getCode(node, module.address)
  return code === '0x' ? 'none' : isPublishedCode(module, code) ? 'published' : 'other'
}

async function readEach<T>(node: Node, reads: Read<T>[]): Promise<T[]> {
  const answers = await readAll(node, reads)
  if (answers.every(isDefined)) return answers
  throw failure('bad-reply', `The contract at ${reads[0]?.target} does not tell the Safe's spending limits.`)
}

export async function readSpenders(node: Node, safe: Address, module: Address): Promise<Address[]> {
  const spenders: Address[] = []
  for (let start = 0, pages = 0; pages * spendersPerPage < mostSpenders; pages++) {
    const question = read(module, abi, 'getDelegates', [safe, start, spendersPerPage])
    const [[page, next] = [[], 0]] = await readEach(node, [question])
    spenders.push(...page)
    if (next === 0) return spenders
    start = next
  }
  throw failure('over-limit', `This Safe has more than ${mostSpenders} spenders, which Shards cannot list.`)
}

const limitRead = (safe: Address, { module, spender, token }: LimitRef): Read<Limit> =>
  mapRead(
    read(module, abi, 'getTokenAllowance', [safe, spender, token ?? zeroAddress]),
    ([amount, spent, minutes, periodStart, nonce]) => ({
      module,
      spender,
      token,
      amount,
      spent,
      minutes: Number(minutes),
      resetsAt: minutes > 0n ? Number(periodStart + minutes) * 60 : undefined,
      nonce: Number(nonce),
    }),
  )

/** One that was never set, or was deleted, has an amount of zero. */
export const readLimit = async (node: Node, safe: Address, ref: LimitRef): Promise<Limit> =>
  (await readEach(node, [limitRead(safe, ref)]))[0] as Limit

/** What the module holds for these accounts, whether or not they are its spenders today. */
export async function readLimitsOf(
  node: Node,
  safe: Address,
  module: Address,
  spenders: readonly Address[],
): Promise<Limit[]> {
  const lists = await readEach(
    node,
    spenders.map((spender) => read(module, abi, 'getTokens', [safe, spender])),
  )
  const reads = spenders.flatMap((spender, index) =>
    unique(lists[index] ?? []).map((token) =>
      limitRead(safe, { module, spender, token: token === zeroAddress ? undefined : token }),
    ),
  )
  return (await readEach(node, reads)).filter(({ amount }) => amount > 0n)
}
