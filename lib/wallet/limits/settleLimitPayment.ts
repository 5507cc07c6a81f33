import { day } from '../../core/constants'
import { isOnItsWay, type LimitPayment, type PaymentFailure } from '../../domain/limitPayments'
import { getFinalBlock } from '../../node/blocks'
import { getBlock, getReceipt, type Receipt } from '../../node/chain'
import type { Node } from '../../node/node'
import { scanLogs } from '../../node/scanLogs'
import { readLimit } from '../../node/spendingLimits'
import { hasMoved, isLogOf, spendingTopics } from '../../safe/spendingEvents'
import { isSameLimit } from '../../safe/spendingLimits'
import { safeIdOf } from '../../safe/state'
import { outdateQueries } from '../backends/queries'
import { type Engine, nodeOf } from '../engine'
import { ageOf } from '../schedule/ages'
import { notePayment, paymentsFrom } from './records'

const lostSoughtFor = 7 * day

/** For a payment whose hash is unknown, or that its wallet has sent again under another. */
async function findByEvent(
  engine: Engine,
  node: Node,
  payment: LimitPayment,
  head: bigint,
): Promise<Receipt | null> {
  const { id, safe, module, state } = payment
  if (state.step === 'draft' || (await readLimit(node, safe, payment)).nonce === state.before.nonce)
    return null
  const others = (await paymentsFrom(engine, payment)).filter(
    (each) => each.id !== id && isSameLimit(each, payment),
  )
  // The event is more likely that of a payment which a wallet has now.
  if (!isOnItsWay(payment) && others.some(isOnItsWay)) return null
  const taken = others.map((each) => 'hash' in each.state && each.state.hash)
  const filter = { address: module, topics: spendingTopics(payment) }
  for await (const { logs } of scanLogs(node, [filter], state.before.block + 1n, head)) {
    const own = logs.find((log) => isLogOf(payment, log) && !taken.includes(log.transactionHash))
    if (own) return getReceipt(node, own.transactionHash)
  }
  return null
}

function failureIn(payment: LimitPayment, { status, logs }: Receipt): PaymentFailure | undefined {
  if (status === 'reverted') return 'reverted'
  if (!logs.some((log) => isLogOf(payment, log))) return 'cancelled'
  return hasMoved(payment, logs) ? undefined : 'token-silent'
}

async function settle(engine: Engine, id: string): Promise<void> {
  const { store, clock } = engine
  const payment = store.limitPayments.get(id)
  if (!payment || payment.state.step === 'draft') return
  const { chainId, state } = payment
  const node = nodeOf(engine, chainId)
  const { number: head } = await getBlock(node)
  const tracked = store.transactions.get(`${chainId}:${state.hash}`)
  const hash = tracked?.replacement?.hash ?? state.hash
  const receipt = (hash && (await getReceipt(node, hash))) ?? (await findByEvent(engine, node, payment, head))
  if (receipt) {
    const { transactionHash, blockNumber: block } = receipt
    const cause = failureIn(payment, receipt)
    if (!('block' in state) || state.block !== block || state.hash !== transactionHash) {
      await notePayment(engine, id, { name: 'mined', hash: transactionHash, block, cause, at: clock.now() })
      outdateQueries(engine, safeIdOf(payment))
    } else if (block <= (await getFinalBlock(node, head))) await notePayment(engine, id, { name: 'final' })
  } else if ('block' in state) {
    // A node that is only behind proves nothing.
    if (head >= state.block) await notePayment(engine, id, { name: 'undone' })
  } else if (state.step === 'lost') {
    if (ageOf(clock, state.at) > lostSoughtFor) await notePayment(engine, id, { name: 'final' })
  } else if (tracked?.isDropped) await notePayment(engine, id, { name: 'lost', at: clock.now() })
}

/** Gives a payment the state that the chain proves: only a receipt says that it was paid, or that it failed. */
export const settleLimitPayment = (engine: Engine, { id }: { id: string }): Promise<void> =>
  engine.locks.settling(id, () => settle(engine, id))
