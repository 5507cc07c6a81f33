import type { Address, Hex } from 'viem'
import { isKind } from '../core/errors'
import { getBlockTransactions } from './chain'
import { account, readAtOnce } from './lens'
import type { Node } from './node'
import { inBulk, pinTo } from './send'

/** About twenty finds. A validator's rewards come in no transaction, and there can be thousands. */
const mostRequests = 500

/** `explained` gives the change in balance that is already accounted for, from block `from` up to this one. */
type Question = { holder: Address; from: bigint; to: bigint; explained(block: bigint): bigint }

/**
 * The transactions that paid `holder` with no log, as all do to a Safe before 1.3.0. It halves the range until it has the blocks
 * in which the balance changed by more than is explained. A node with no old state gives none.
 */
export async function findUnloggedCoin(
  node: Node,
  { holder, from, to, explained }: Question,
): Promise<Hex[]> {
  let requests = 0

  async function excessAt(block: bigint): Promise<bigint | undefined> {
    requests++
    const reply = await readAtOnce(inBulk(pinTo(node, block)), [account(holder)]).catch((error: unknown) =>
      isKind(error, 'not-possible', 'node-refused') ? undefined : Promise.reject(error),
    )
    return reply?.answers[0] && reply.answers[0].balance - explained(block)
  }

  async function search(
    low: bigint,
    before: bigint | undefined,
    high: bigint,
    after: bigint | undefined,
  ): Promise<Hex[]> {
    if (after === undefined || before === after || requests > mostRequests) return []
    if (high - low <= 1n) {
      const transactions = await getBlockTransactions(inBulk(node), high)
      return transactions.flatMap(({ hash, to: payee, value }) =>
        payee === holder && value > 0n ? [hash] : [],
      )
    }
    const middle = (low + high) / 2n
    const between = await excessAt(middle)
    return [...(await search(middle, between, high, after)), ...(await search(low, before, middle, between))]
  }

  return search(from - 1n, from > 0n ? await excessAt(from - 1n) : 0n, to, await excessAt(to))
}
