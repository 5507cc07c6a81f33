// Plain payments, summed and set out as tables.
import type { Address } from 'viem'
import { isDefined, unique } from '../../core/lists'
import type { Action } from '../../safe/decode'
import { assetAmount, symbolOf, type Vocabulary, worthOf } from '../../safe/describe'
import type { Payment } from '../../safe/readers/reader'
import { paymentsIn, rolesOf } from '../../safe/roles'
import type { Case } from './case'
import type { PaymentTable, Review, ShownAmount } from './review'

type Numbered = Payment & { number: number }

/** A call that pays a fungible asset out of the account that makes it, and does nothing more. */
function plainPayment(words: Vocabulary, action: Action): Payment | undefined {
  const isPlain = action.kind === 'coin' || (action.kind === 'transfer' && action.call.value === 0n)
  const [payment] = isPlain ? paymentsIn(rolesOf(action, words.tokens)) : []
  return payment?.from === action.account && payment.id === undefined ? payment : undefined
}

const showAmount = (words: Vocabulary, token: Address | undefined, amount: bigint): ShownAmount => ({
  token,
  text: assetAmount(words, { token }, amount),
  worth: worthOf(words, { token }, amount),
})

/** By the token's address, so that a copy of a symbol is never added to the real one. */
const byAsset = <T extends Payment>(payments: T[]): T[][] =>
  unique(payments.map(({ token }) => token)).map((token) => payments.filter((each) => each.token === token))

const totalOf = (words: Vocabulary, payments: Payment[]): ShownAmount =>
  showAmount(
    words,
    payments[0]?.token,
    payments.reduce((sum, { amount }) => sum + amount, 0n),
  )

/** Only payments that follow each other are gathered, since a call between two may depend on their order. */
export function paymentTables(words: Vocabulary, actions: readonly Action[]): PaymentTable[] {
  const runs: Numbered[][] = [[]]
  for (const [index, action] of actions.entries()) {
    const payment = plainPayment(words, action)
    if (payment && action.account === actions[0]?.account)
      runs.at(-1)?.push({ ...payment, number: index + 1 })
    else runs.push([])
  }
  return runs
    .filter((run) => run.length > 1)
    .flatMap(byAsset)
    .map((payments) => ({
      symbol: payments[0]?.token ? symbolOf(words, payments[0].token) : words.currency.symbol,
      rows: payments.map(({ number, to, token, amount }) => ({
        number,
        to,
        name: words.nameOf(to),
        amount: showAmount(words, token, amount),
      })),
      total: totalOf(words, payments),
    }))
}

/** The calls of a batch, or the lone call. */
export const callsOf = (action: Action): readonly Action[] =>
  action.kind === 'batch' ? action.actions : [action]

export function showPayments(words: Vocabulary, { transaction }: Case): Pick<Review, 'tables' | 'payments'> {
  const actions = transaction ? callsOf(transaction.action) : []
  const payments = actions.map((action) => plainPayment(words, action)).filter(isDefined)
  return {
    tables: paymentTables(words, actions),
    payments: {
      totals: byAsset(payments).map((each) => totalOf(words, each)),
      isAll: payments.length === actions.length && transaction?.fields.gasPrice === 0n,
    },
  }
}
