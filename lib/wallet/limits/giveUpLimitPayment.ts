import type { Engine } from '../engine'
import { assertNotOnNode } from '../proposals/assertNotOnNode'
import { cancelExchange } from '../signers/exchange'
import { notePayment, paymentOf } from './records'
import { settleLimitPayment } from './settleLimitPayment'

/** The user has looked in the wallet and found nothing on its way. That is no proof, so it is still looked for. */
export async function giveUpLimitPayment(engine: Engine, { id }: { id: string }): Promise<void> {
  const { chainId, spender, state } = paymentOf(engine, id)
  if (state.step !== 'sending' && state.step !== 'sent') return
  // The pool first: what leaves it between the two looks is then found on the chain.
  await assertNotOnNode(engine, { chainId, hash: state.hash, from: spender })
  await settleLimitPayment(engine, { id })
  await notePayment(engine, id, { name: 'lost', at: engine.clock.now() })
  await cancelExchange(engine, { about: id })
}
