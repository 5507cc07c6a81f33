// The payments that a Safe makes by its own calls, and the words that a proposer puts beside them.
import type { Address } from 'viem'
import * as z from 'zod/mini'
import { address, uint } from '../core/schemas'
import { type Action, flatten } from './decode'
import { assetKey } from './flows'
import { paymentsIn, rolesOf } from './roles'
import type { Tokens } from './tokens'

/** `amount` is in raw units, and 1 for a single NFT. */
export type Paid = { to: Address; token?: Address; id?: bigint; amount: bigint }

export const memoSchema = z.object({
  to: address,
  token: z.optional(address),
  id: z.optional(uint),
  amount: uint,
  text: z.string(),
})

/** The proposer's words on one payment. */
export type Memo = z.infer<typeof memoSchema>

/** What one call pays out of `safe`. A contract that is asked to pass money on may do anything, and so is not among them. */
export function paidBy(action: Action, safe: Address, tokens: Tokens): Paid[] {
  const isDirect = action.kind === 'coin' || action.kind === 'transfer' || action.kind === 'nft'
  return isDirect && action.account === safe
    ? paymentsIn(rolesOf(action, tokens))
        .filter(({ from }) => from === safe)
        .map(({ to, token, id, amount }) => ({ to, token, id, amount }))
    : []
}

export const paidIn = (action: Action, safe: Address, tokens: Tokens): Paid[] =>
  flatten(action).flatMap((each) => paidBy(each, safe, tokens))

/** An early NFT's `transfer` reads as an amount until its contract is known, so both readings give one key. */
const keyOf = ({ to, token, id, amount }: Paid): string =>
  `${to} ${id !== undefined && amount === 1n ? `${assetKey({ token })} ${id}` : `${assetKey({ token, id })} ${amount}`}`

/** Gives each memo once, to the first payment that it fits. */
export function memoTaker(memos: readonly Memo[]): (payment: Paid) => Memo | undefined {
  const waiting = new Map<string, Memo[]>()
  for (const memo of memos) waiting.get(keyOf(memo))?.push(memo) ?? waiting.set(keyOf(memo), [memo])
  return (payment) => waiting.get(keyOf(payment))?.shift()
}
