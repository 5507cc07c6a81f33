import { failure } from '../../core/errors'
import { unique } from '../../core/lists'
import { count } from '../../core/text'
import { groupOfProposals } from '../../domain/archive'
import { writePayouts } from '../../formats/writePayouts'
import { decodeCall, flatten } from '../../safe/decode'
import { type Memo, memoTaker, paidBy } from '../../safe/payouts'
import type { Call } from '../../safe/transactions'
import { chainOf, type Engine, safeOf } from '../engine'
import { describeTokens } from '../review/describeTokens'

type Input = { safe: string; call: Call } | { plan: string }
type Source = { safe: string; calls: Call[]; memos: Memo[] }

async function sourceOf({ store }: Engine, input: Input): Promise<Source> {
  if ('plan' in input) {
    const steps = (await store.plans.find(input.plan))?.steps ?? []
    const [safe, other] = unique(steps.map((step) => step.safe))
    if (!safe || other) throw failure('not-possible', 'This plan is gone, or is no payout of one Safe.')
    return {
      safe,
      calls: steps.flatMap(({ calls }) => calls),
      memos: steps.flatMap(({ memos = [] }) => memos),
    }
  }
  const { safe, call } = input
  const held = (await store.proposals.list({ group: groupOfProposals(safe, 'transaction') })).find(
    ({ payload, status }) =>
      status.step === 'executed' &&
      payload.kind === 'transaction' &&
      payload.transaction.to === call.to &&
      payload.transaction.value === call.value &&
      payload.transaction.data.toLowerCase() === call.data.toLowerCase(),
  )
  return { safe, calls: [call], memos: held?.context.memos ?? [] }
}

/** The payments of a Safe's call, or of all the parts of a plan, as a sheet. It has their memos if Shards holds them. */
export async function readPastPayout(
  engine: Engine,
  input: Input,
): Promise<{ sheet: string; warnings: string[] }> {
  const source = await sourceOf(engine, input)
  const { chainId, safe, state } = safeOf(engine, source.safe)
  const actions = source.calls
    .flatMap((call) => flatten(decodeCall(call, safe, state.libraries)))
    .filter(({ kind }) => kind !== 'batch')
  const named = actions.flatMap((action) => paidBy(action, safe, {})).flatMap(({ token }) => token ?? [])
  const tokens = await describeTokens(engine, { chainId, tokens: unique(named) })
  const paid = actions.map((action) => paidBy(action, safe, tokens))
  const take = memoTaker(source.memos)
  const payments = paid.flat().map((payment) => ({ ...payment, memo: take(payment)?.text }))
  if (payments.length === 0) throw failure('not-possible', 'This made no payment.')
  const others = paid.filter(({ length }) => length === 0).length
  return {
    sheet: writePayouts(payments, { tokens, coinDecimals: chainOf(engine, chainId).currency.decimals }),
    warnings: others > 0 ? [`Only the payments are here, without ${count(others, 'other call')}.`] : [],
  }
}
