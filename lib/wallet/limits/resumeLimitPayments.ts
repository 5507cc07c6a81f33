import { messageOf } from '../../core/errors'
import type { LimitPayment } from '../../domain/limitPayments'
import { carryOn } from '../diagnostics/log'
import type { Engine } from '../engine'
import { withWallet } from '../signers/readySigner'
import { handOver, noteSent } from './payFromLimit'
import { notePayment } from './records'

async function takeUp(engine: Engine, payment: LimitPayment): Promise<void> {
  const { id, state } = payment
  if (state.step !== 'sending' || state.doubt) return
  if (state.hash) return noteSent(engine, payment, state.hash)
  const { connection, call } = state
  await withWallet(engine, { connection, about: id }, (session) =>
    handOver(engine, session, payment, call),
  ).catch((error: unknown) => notePayment(engine, id, { name: 'unanswered', call, doubt: messageOf(error) }))
}

/** Listens for the answers that the last worker was waiting for. They come when a person answers, so none is awaited. */
export function resumeLimitPayments(engine: Engine): void {
  for (const payment of engine.store.limitPayments.all())
    takeUp(engine, payment).catch(carryOn(engine, 'Taking up a payment from a limit'))
}
