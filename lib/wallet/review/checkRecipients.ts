import type { Address } from 'viem'
import { day, second } from '../../core/constants'
import { unique } from '../../core/lists'
import type { PastPayout } from '../../safe/lastPayout'
import type { RecipientFacts } from '../../safe/risks'
import { type Engine, safeOf } from '../engine'
import { askInTime } from './askInTime'
import { pastPayments } from './pastPayments'
import { safesElsewhere } from './safesElsewhere'

const recentFor = 30 * day
/** Far enough back for a payout that is made once a quarter. */
const comparedFor = 100 * day
const patience = 3 * second
/** What is left of the time goes to the tokens that the history names. */
const patienceWithHistory = 2.5 * second

/** Answers within three seconds, whatever is down. What could not be read by then is named in `gaps`. */
export async function checkRecipients(
  engine: Engine,
  input: { safe: string; recipients: Address[] },
): Promise<RecipientFacts> {
  const safe = safeOf(engine, input.safe)
  const since = engine.clock.now() - recentFor
  const reach = input.recipients.length > 1 ? engine.clock.now() - comparedFor : since
  const inTime = askInTime(engine, patience)
  const [paid, elsewhere] = await Promise.all([
    pastPayments(
      engine,
      { safe, since, reach },
      { history: askInTime(engine, patienceWithHistory), tokens: inTime },
    ),
    safesElsewhere(engine, { chainId: safe.chainId, recipients: unique(input.recipients) }, inTime),
  ])
  const payouts = new Map<bigint, PastPayout>()
  for (const { nonce, at, ...payment } of paid.found)
    payouts.get(nonce)?.payments.push(payment) ?? payouts.set(nonce, { nonce, at, payments: [payment] })
  return {
    paidBefore: unique(paid.found.map(({ to }) => to)),
    recent: paid.found.filter(({ at }) => at >= since).map(({ nonce: _, ...payment }) => payment),
    history: { payouts: [...payouts.values()], lastUnread: paid.lastUnread },
    safesElsewhere: elsewhere.found,
    gaps: [...paid.gaps, ...elsewhere.gaps],
  }
}
