import type { Hex } from 'viem'
import { failure, isKind, messageOf } from '../../core/errors'
import { randomId } from '../../core/ids'
import { isOnItsWay, type LimitPayment } from '../../domain/limitPayments'
import { belongsTo } from '../../domain/proposals'
import { newTracked } from '../../domain/signers'
import { hasPending } from '../../node/chain'
import { pinTo } from '../../node/send'
import { isSameLimit, spendingRequest } from '../../safe/spendingLimits'
import { safeIdOf } from '../../safe/state'
import { type Engine, nodeOf } from '../engine'
import { completeTransaction } from '../proposals/rehearse'
import { refreshSafe } from '../safes/refreshSafe'
import { prepareSigner, withWallet } from '../signers/readySigner'
import { sendTransaction } from '../signers/sendTransaction'
import type { Session } from '../signers/session'
import { assertWithinLimit } from './assertWithinLimit'
import { advance, notePayment, paymentOf } from './records'

export const noteSent = (engine: Engine, payment: LimitPayment, hash: Hex): Promise<void> =>
  engine.store.commit(
    (edit) => {
      const name = edit.safes.get(safeIdOf(payment))?.name ?? payment.safe
      const description = `${name}: pay from a spending limit`
      const fields = { chainId: payment.chainId, from: payment.spender, hash, description }
      const tracked = newTracked(fields, engine.clock.now())
      if (edit.transactions.get(tracked.id)?.status !== 'pending') edit.transactions.put(tracked)
      advance(edit, payment.id, { name: 'sent', hash })
    },
    { keep: true },
  )

/** Hands `transaction` to the wallet. Without one, it waits for the call that an earlier worker made. */
export async function handOver(
  engine: Engine,
  session: Session,
  payment: LimitPayment,
  call: string,
  transaction?: Record<string, Hex>,
): Promise<void> {
  const { id, chainId } = payment
  let signedHash: Hex | undefined
  const hash = await sendTransaction(engine, session, transaction, {
    id: call,
    chainId,
    resume: !transaction,
    async beforeBroadcast(hash) {
      await engine.store.commit((edit) => advance(edit, id, { name: 'signed-to-send', call, hash }))
      signedHash = hash
    },
  }).catch(async (error: unknown) => {
    const isUnsure = isKind(error, 'lost-contact')
    // With its hash, the chain can be asked what the node would not say.
    if (isUnsure && signedHash) return signedHash
    const doubt = messageOf(error)
    await notePayment(engine, id, isUnsure ? { name: 'unanswered', call, doubt } : { name: 'refused', call })
    throw error
  })
  await noteSent(engine, payment, hash)
}

const sharesLimit = (a: LimitPayment, b: LimitPayment): boolean => belongsTo(a, b) && isSameLimit(a, b)

async function pay(engine: Engine, session: Session, payment: LimitPayment): Promise<void> {
  const { store } = engine
  const { id, chainId, spender } = payment
  await prepareSigner(engine, session, spender, { chainId, purpose: 'send' })
  const safe = await refreshSafe(engine, safeIdOf(payment))
  const node = pinTo(nodeOf(engine, chainId), safe.state.block)
  const isInDoubt = store.limitPayments
    .all()
    .some((each) => each.state.step === 'lost' && sharesLimit(each, payment))
  if (isInDoubt && (await hasPending(node, spender)))
    throw failure(
      'not-possible',
      'An earlier payment may have been sent, and this account has a transaction which is not mined yet. Wait for it, or this could be paid twice.',
    )
  const { nonce } = await assertWithinLimit(engine, safe, payment)
  const { transaction } = await completeTransaction(node, spendingRequest(payment))
  const call = randomId()
  await store.commit((edit) => {
    if (edit.limitPayments.get(id)?.state.step !== 'draft')
      throw failure('not-possible', 'This payment has already gone to a wallet, or was discarded.')
    // One at a time, so that what is left is known, and each of the module's events has one payment to belong to.
    if (edit.limitPayments.all().some((each) => isOnItsWay(each) && sharesLimit(each, payment)))
      throw failure(
        'not-possible',
        'An earlier payment from this limit is still on its way. You find it under Spending limits.',
      )
    const before = { block: safe.state.block, nonce }
    advance(edit, id, { name: 'handed-over', call, connection: session.connection.id, before })
  })
  await handOver(engine, session, payment, call, transaction)
}

/** Has the spender's wallet send a drafted payment. Commands reach it through the gate. */
export async function payFromLimit(
  engine: Engine,
  { id, connection }: { id: string; connection: string },
): Promise<void> {
  const payment = paymentOf(engine, id)
  await withWallet(engine, { connection, about: id }, (session) => pay(engine, session, payment))
}
