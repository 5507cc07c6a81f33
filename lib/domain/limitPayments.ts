// A payment from a spending limit. It is no proposal: it has no Safe nonce, no owner signs it, and no backend hears of it.
// The module would pay it as often as it is sent, so one that may have left never becomes a draft again.
import type { Hex } from 'viem'
import * as z from 'zod/mini'
import { address, chainId, hash, uint } from '../core/schemas'

/** The limit's count of payments, at a block before the wallet was asked. While it stays the same, nothing was paid. */
const before = z.object({ block: uint, nonce: z.int() })

/** `final` says that the chain is no longer asked about it. */
const ended = { before, at: z.number(), final: z.optional(z.boolean()) }
const mined = { ...ended, hash, block: uint }

const stateSchema = z.discriminatedUnion('step', [
  z.object({ step: z.literal('draft') }),
  z.object({
    step: z.literal('sending'),
    before,
    connection: z.string(),
    /** Names the call to the wallet, so that a restarted worker can wait for the same one. */
    call: z.string(),
    /** Known already when the wallet only signs, and Shards broadcasts. */
    hash: z.optional(hash),
    /** What the wallet said in place of a hash or a refusal. */
    doubt: z.optional(z.string()),
  }),
  z.object({ step: z.literal('sent'), before, hash }),
  // No transaction for it can be found. That is no proof, so it is still looked for.
  z.object({ step: z.literal('lost'), ...ended, hash: z.optional(hash) }),
  z.object({ step: z.literal('paid'), ...mined }),
  z.object({ step: z.literal('failed'), ...mined, cause: z.enum(['reverted', 'cancelled', 'token-silent']) }),
])

export const limitPaymentSchema = z.object({
  id: z.string(),
  chainId,
  safe: address,
  module: address,
  spender: address,
  token: z.optional(address),
  to: address,
  amount: uint,
  state: stateSchema,
  createdAt: z.number(),
})

export type LimitPayment = z.infer<typeof limitPaymentSchema>
export type PaymentState = LimitPayment['state']
export type PaymentFailure = Extract<PaymentState, { step: 'failed' }>['cause']

export type PaymentEvent =
  | { name: 'handed-over'; call: string; connection: string; before: z.infer<typeof before> }
  | { name: 'signed-to-send'; call: string; hash: Hex }
  | { name: 'refused'; call: string }
  | { name: 'unanswered'; call: string; doubt: string }
  | { name: 'sent'; hash: Hex }
  | { name: 'lost'; at: number }
  | { name: 'mined'; hash: Hex; block: bigint; at: number; cause?: PaymentFailure }
  | { name: 'undone' }
  | { name: 'final' }

/** An event that does not fit the state, as a late answer to an earlier call, changes nothing. */
export function nextPaymentState(state: PaymentState, event: PaymentEvent): PaymentState {
  if (state.step === 'draft')
    return event.name === 'handed-over'
      ? { step: 'sending', before: event.before, connection: event.connection, call: event.call }
      : state
  const { before, step } = state
  const inWallet = step === 'sending' && 'call' in event && state.call === event.call ? state : undefined
  switch (event.name) {
    case 'handed-over':
      return state
    case 'signed-to-send':
      return inWallet ? { ...inWallet, hash: event.hash } : state
    case 'refused':
      return inWallet ? { step: 'draft' } : state
    case 'unanswered':
      return inWallet ? { ...inWallet, doubt: event.doubt } : state
    case 'sent':
      return step === 'sending' || step === 'lost' ? { step: 'sent', before, hash: event.hash } : state
    case 'lost':
      return step === 'sending' || step === 'sent'
        ? { step: 'lost', before, hash: state.hash, at: event.at }
        : state
    case 'mined': {
      const { hash, block, cause } = event
      const outcome = { before, hash, block, at: 'block' in state ? state.at : event.at }
      return cause ? { step: 'failed', ...outcome, cause } : { step: 'paid', ...outcome }
    }
    case 'undone':
      return 'block' in state ? { step: 'sent', before, hash: state.hash } : state
    case 'final':
      return 'at' in state ? { ...state, final: true } : state
  }
}

export const isOnItsWay = ({ state }: LimitPayment): boolean =>
  state.step === 'sending' || state.step === 'sent'

export const isClosed = ({ state }: LimitPayment): boolean => 'final' in state && state.final === true
